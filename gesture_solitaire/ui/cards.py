"""The sprites of the cards: slots, shadows, glows, and faces in mid-turn."""

from functools import lru_cache

import pygame

from gesture_solitaire.klondike.moves import Place
from gesture_solitaire.table.view import Glow, View
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.animation import RESTING, ShownCard
from gesture_solitaire.ui.art.cards import CardArt
from gesture_solitaire.ui.canvas import Sprite

GLOWS: dict[Glow, tuple[paint.Colour, float]] = {
    Glow.MARKED: (paint.GOLD, 0.05),
    Glow.LEGAL: (paint.GREEN, 0.045),
    Glow.LANDING: (paint.GOLD, 0.075),
    Glow.HINT: (paint.BLUE, 0.05),
}
"""Each glow's colour, and its thickness in card widths."""
CORNER_WIDTHS = 0.065


def card_sprites(view: View, cards: list[ShownCard]) -> tuple[list[Sprite], list[Sprite]]:
    """Those on the table, and those in the air."""
    art = _art(view.layout.card_px, view.settings.four_colour, view.settings.large_type)
    low: list[Sprite] = []
    high: list[Sprite] = []
    for slot in () if view.is_celebrating else view.slots.values():
        low.append(paint.centred(art.slot(slot.mark), slot.box.centre))
        if slot.glow:
            low.append(paint.centred(_glow(art.size, slot.glow, hollow=True), slot.box.centre))

    # Of the cards that lie flat on one spot, only the top one shows.
    shown = list(
        {(s.placement, s.card.held) if abs(s.facing) == 1 else s.card.card: s for s in cards}.values()
    )
    shown.sort(key=lambda s: s.order)
    shaded: set[Place] = set()
    for one in shown:
        card, placement = one.card, one.placement
        sprites, at = low if one.order[0] == RESTING else high, placement[:2]
        picture = art.face(card.card) if one.facing > 0 else art.back(view.settings.back)
        if placement.scale != 1:
            picture = _turned(picture, round(placement.degrees), round(placement.scale, 2))
        elif abs(one.facing) < 1:
            picture = pygame.transform.smoothscale(
                picture, (1 + picture.width * abs(one.facing), picture.height)
            )
        elif card.place not in shaded:
            # The stock has one shadow between all its cards, and a lit run has one outline.
            if card.glow and one.order[0] == RESTING:
                run = (
                    s for s in shown if s.card.place is card.place and s.card.glow and s.order[0] == RESTING
                )
                sprites += [paint.centred(_glow(art.size, card.glow), s.placement[:2]) for s in run]
            else:
                sprites.append(paint.centred(art.shadow(lifted=card.held), at))
            if card.glow or card.place is Place.STOCK:
                shaded.add(card.place)
        sprites.append(paint.centred(picture, at))
    return low, high


@lru_cache(maxsize=1)
def _art(width_px: int, four_colour: bool, is_large: bool) -> CardArt:
    return CardArt(width_px, four_colour, is_large)


@lru_cache(maxsize=16)
def _glow(size: tuple[int, int], glow: Glow, hollow: bool = False) -> pygame.Surface:
    colour, thickness = GLOWS[glow]
    edge, corner = max(2, round(thickness * size[0])), round(CORNER_WIDTHS * size[0])
    picture = paint.plate((size[0] + 2 * edge, size[1] + 2 * edge), corner + edge, colour).copy()
    if hollow:
        picture.blit(
            paint.plate(size, corner, (0, 0, 0, 205)), (edge, edge), special_flags=pygame.BLEND_RGBA_SUB
        )
    return picture


@lru_cache(maxsize=60)
def _turned(picture: pygame.Surface, degrees: int, scale: float) -> pygame.Surface:
    edge = max(1, picture.width // 60)
    size = picture.width + 2 * edge, picture.height + 2 * edge
    padded = paint.blank((size[0] + 4, size[1] + 4))  # a clear border smooths the turned edges
    padded.blit(paint.plate(size, round(CORNER_WIDTHS * picture.width) + edge, (0, 0, 0, 90)), (2, 2))
    padded.blit(picture, (2 + edge, 2 + edge))
    turned = pygame.transform.rotozoom(padded, degrees, scale)
    turned.set_alpha(255, pygame.RLEACCEL)  # its clear corners are then skipped, and its middle copied
    return turned
