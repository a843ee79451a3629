"""Pictures of cards at one size. The drawings are in `assets/cards`, on a card of 200 by 280 units."""

from collections.abc import Callable, Hashable

import pygame

from gesture_solitaire.klondike.cards import ACE, Card, Suit
from gesture_solitaire.ui.art.vector import part, render

_UNITS = (200, 280)
_CORNER_WIDTHS = 0.065


_RED = {"ink": "#c8172b", "robe": "#c8232f", "shade": "#8f1526", "trim": "#24457c", "tint": "#fdf3e4"}
_BLACK = {"ink": "#171a22", "robe": "#2b3a5c", "shade": "#181f35", "trim": "#3f8fa0", "tint": "#f5f3e9"}
_ORANGE = {"ink": "#d95f00", "robe": "#e8730f", "shade": "#ad4506", "trim": "#7a2b3c", "tint": "#fef3dc"}
_BLUE = {"ink": "#1257c4", "robe": "#2262c4", "shade": "#153d86", "trim": "#2c9a8c", "tint": "#ebf2f8"}
_TWO_COLOURS = {Suit.HEARTS: _RED, Suit.DIAMONDS: _RED, Suit.SPADES: _BLACK, Suit.CLUBS: _BLACK}
# A warm pair and a cool pair, so that it is still plain which suits alternate.
_FOUR_COLOURS = _TWO_COLOURS | {Suit.DIAMONDS: _ORANGE, Suit.CLUBS: _BLUE}
_COMMON = {"line": "#262033", "gold": "#efbb45", "old-gold": "#c48a26", "gilt": "#d9bd7c", "linen": "#fffaf0"}

CENTRE = (100, 140)
_FIGURE_PEN = 'stroke="var(--line)" stroke-width="1.2" stroke-linecap="round" stroke-linejoin="round"'
_COURTS = {11: "jack", 12: "queen", 13: "king"}

# Pips as (column, row) from the centre: those that are repeated upside down, and those that are not.
_Places = list[tuple[float, float]]
_CORNERS: _Places = [(-1, -1), (1, -1)]
_SIDES: _Places = [(-1, 0), (1, 0)]
_INNER = [(-1, -1 / 3), (1, -1 / 3)]
_PIPS: dict[int, tuple[_Places, _Places]] = {
    2: ([(0, -0.85)], []),
    3: ([(0, -0.92)], [(0, 0)]),
    4: (_CORNERS, []),
    5: (_CORNERS, [(0, 0)]),
    6: (_CORNERS, _SIDES),
    7: (_CORNERS, [*_SIDES, (0, -0.5)]),
    8: ([*_CORNERS, (0, -0.5)], _SIDES),
    9: ([*_CORNERS, *_INNER], [(0, 0)]),
    10: ([*_CORNERS, *_INNER, (0, -2 / 3)], []),
}
_PIP_SCALES = {3: 0.46, 6: 0.4, 7: 0.35, 8: 0.32, 10: 0.28}  # by the highest rank that has room for each


def _colours(suit: Suit, four_colour: bool) -> dict[str, str]:
    """The values of the drawings' `var(--name)` colours."""
    return _COMMON | (_FOUR_COLOURS if four_colour else _TWO_COLOURS)[suit]


def _upright(card: Card) -> str:
    """What is drawn once, under the two halves."""
    if card.rank == ACE:
        return part("ace-frame", *CENTRE) + _inked(part(f"ace-{card.suit.name.lower()}", *CENTRE))
    if card.rank in _COURTS:
        return part("niche", 100)
    return part("pip-panel", *CENTRE) + _pips(card, _PIPS[card.rank][1])


def _half(card: Card) -> str:
    """What is drawn twice, the second time upside down."""
    if card.rank == ACE:
        return _index(card)
    if card.rank in _COURTS:
        figure = part(f"{_COURTS[card.rank]}-{card.suit.name.lower()}", 100) + part("clasp", 100)
        return f"<g {_FIGURE_PEN}>{figure}</g>" + _index(card)
    return _pips(card, _PIPS[card.rank][0]) + _index(card)


def _index(card: Card) -> str:
    """The suit stands both across from the rank and under it, for piles fanned down and sideways."""
    suit = card.suit.name.lower()
    rank = part(f"rank-{card.rank}", 31 if card.rank == 10 else 27, 26.5, 0.96)
    pen = 'fill="none" stroke="currentColor" stroke-width="7.5"'
    return f"<g {pen}>{rank}</g>" + _inked(part(suit, 172, 26.5, 0.39) + part(suit, 22.5, 73.5, 0.27))


def _large_face(card: Card) -> str:
    """For weak sight: the index fills the strip that shows in a pile, and a great one replaces the pips."""
    suit, is_wide = card.suit.name.lower(), card.rank == 10
    ranks = part(f"rank-{card.rank}", 40 if is_wide else 34, 31, 1.2)
    ranks += part(f"rank-{card.rank}", 108, 132, 2.1)
    suits = part(suit, 162, 31, 0.54) + part(suit, 28, 94, 0.38) + part(suit, 108, 226, 0.86)
    return f'<g fill="none" stroke="currentColor" stroke-width="8.5">{ranks}</g>' + _inked(suits)


def _pips(card: Card, places: _Places) -> str:
    suit = card.suit.name.lower()
    scale = next(scale for most, scale in _PIP_SCALES.items() if card.rank <= most)
    across, down = (39, 60) if card.rank >= 8 else (34, 56)
    return _inked(
        "".join(part(suit, 100 + across * column, 140 + down * row, scale) for column, row in places)
    )


def _inked(markup: str) -> str:
    return f'<g fill="currentColor">{markup}</g>'


class CardArt:
    """Each picture is drawn when first asked for and then shared: copy it before changing it."""

    def __init__(self, width_px: int, four_colour: bool = False, is_large: bool = False) -> None:
        self.size = (width_px, round(width_px * _UNITS[1] / _UNITS[0]))
        self._four_colour = four_colour
        self._is_large = is_large
        self._pictures: dict[Hashable, pygame.Surface] = {}

    def face(self, card: Card) -> pygame.Surface:
        return self._once(("face", card), lambda: self._draw_face(card))

    def back(self, name: str = "rosette") -> pygame.Surface:
        return self._once(("back", name), lambda: self._render(part("paper") + part(f"back-{name}", *CENTRE)))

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
        colours = _colours(card.suit, self._four_colour)
        face = self._once("paper", lambda: self._render(part("paper"))).copy()
        face.blit(self._render((_large_face if self._is_large else _upright)(card), colours))
        if self._is_large:
            return face
        rows = (height + 1) // 2
        half = render(_half(card), (_UNITS[0], _UNITS[1] * rows / height), (width, rows), colours)
        face.blit(pygame.transform.flip(half, True, True), (0, height - rows))
        face.blit(half)
        return face

    def _draw_slot(self, mark: Suit | str | None) -> pygame.Surface:
        slot = self._render(part("slot"))
        if mark is not None:
            name = mark.name.lower() if isinstance(mark, Suit) else f"slot-{mark}"
            sign = self._render(f'<g fill="currentColor">{part(name, *CENTRE)}</g>', {"ink": "#e4f2ec"})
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
