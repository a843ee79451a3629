"""Pictures of cards at one size. The drawings are in `assets/cards`, on a card of 200 by 280 units."""

from collections.abc import Callable, Hashable

import pygame

from gesture_solitaire.klondike.cards import Card, Suit
from gesture_solitaire.ui.art import faces
from gesture_solitaire.ui.art.vector import part, render

_UNITS = (200, 280)
_CORNER_WIDTHS = 0.065


class CardArt:
    """Each picture is drawn when first asked for and then shared: copy it before changing it."""

    def __init__(self, width_px: int, four_colour: bool = False) -> None:
        self.size = (width_px, round(width_px * _UNITS[1] / _UNITS[0]))
        self._four_colour = four_colour
        self._pictures: dict[Hashable, pygame.Surface] = {}

    def face(self, card: Card) -> pygame.Surface:
        return self._once(("face", card), lambda: self._draw_face(card))

    def back(self) -> pygame.Surface:
        return self._once("back", lambda: self._render(part("paper") + part("back", *faces.CENTRE)))

    def shadow(self, lifted: bool = False) -> pygame.Surface:
        """Larger than the card, with the light's slant built in: draw it centred on the card's centre."""
        return self._once(("shadow", lifted), lambda: self._draw_shadow(lifted))

    def slot(self, mark: Suit | str | None = None) -> pygame.Surface:
        """An empty place, marked with a suit, `king`, `turn_over`, `no_passes` or nothing."""
        return self._once(("slot", mark), lambda: self._draw_slot(mark))

    def _once(self, key: Hashable, draw: Callable[[], pygame.Surface]) -> pygame.Surface:
        if key not in self._pictures:
            self._pictures[key] = draw()
        return self._pictures[key]

    def _render(self, markup: str, colours: dict[str, str] | None = None) -> pygame.Surface:
        return render(markup, _UNITS, self.size, colours or {})

    def _draw_face(self, card: Card) -> pygame.Surface:
        width, height = self.size
        colours = faces.colours(card.suit, self._four_colour)
        face = self._once("paper", lambda: self._render(part("paper"))).copy()
        face.blit(self._render(faces.upright(card), colours))
        rows = (height + 1) // 2
        half = render(faces.half(card), (_UNITS[0], _UNITS[1] * rows / height), (width, rows), colours)
        face.blit(pygame.transform.flip(half, True, True), (0, height - rows))
        face.blit(half)
        return face

    def _draw_slot(self, mark: Suit | str | None) -> pygame.Surface:
        slot = self._render(part("slot"))
        if mark is not None:
            name = mark.name.lower() if isinstance(mark, Suit) else f"slot-{mark}"
            sign = self._render(f'<g fill="currentColor">{part(name, *faces.CENTRE)}</g>', {"ink": "#a8ecc0"})
            # Faded as a whole, so that overlapping strokes do not show.
            sign.fill((255, 255, 255, 150), special_flags=pygame.BLEND_RGBA_MULT)
            slot.blit(sign)
        return slot

    def _draw_shadow(self, lifted: bool) -> pygame.Surface:
        blur_widths, drop_widths, darkness = (0.11, 0.08, 120) if lifted else (0.03, 0.012, 105)
        # A blur has no fine detail, so it is made small and enlarged.
        width = min(self.size[0], 100)
        card = pygame.Rect(0, 0, width, width * self.size[1] / self.size[0])
        blur, drop = max(1, round(blur_widths * width)), round(drop_widths * width)
        margin = blur + drop + 2
        small = pygame.Surface(card.inflate(2 * margin, 2 * margin).size, pygame.SRCALPHA)
        body = card.move(margin + drop // 3, margin + drop)
        pygame.draw.rect(small, (0, 0, 0, darkness), body, border_radius=round(_CORNER_WIDTHS * width))
        margin_px = round(margin * self.size[0] / width)
        size = (self.size[0] + 2 * margin_px, self.size[1] + 2 * margin_px)
        return pygame.transform.smoothscale(pygame.transform.gaussian_blur(small, max(1, blur // 2)), size)
