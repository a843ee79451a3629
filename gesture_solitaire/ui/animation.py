"""Moves each card smoothly to where the table has already put it."""

from dataclasses import dataclass
from math import atan2, cos, degrees, dist, sin, sqrt, tau
from typing import NamedTuple

from gesture_solitaire.klondike.cards import KING, Card
from gesture_solitaire.klondike.moves import PILES, Place
from gesture_solitaire.table.view import CardView, View
from gesture_solitaire.widgets.geometry import clamp

SHORTEST_S, LONGEST_S, SECONDS_PER_ROOT_WIDTH = 0.1, 0.34, 0.15
FLIP_S = 0.18
DEAL_GAP_S = 0.02
WREATH_S, WREATH_GAP_S, WREATH_SCALE = 0.8, 0.035, 0.72
SPIN_S = 0.1
"""A card leans and shrinks only as it sets off, since each new angle is a new picture to make."""
RESTING, FLYING, HELD = range(3)


class Placement(NamedTuple):
    x: float
    y: float
    """Of the card's centre."""
    degrees: float = 0.0
    scale: float = 1.0


class ShownCard(NamedTuple):
    order: tuple[int, float]
    """Its layer, and its height within it."""
    card: CardView
    placement: Placement
    facing: float
    """From -1 for the back, through 0 for the edge, to 1 for the face."""


@dataclass
class Flight:
    card: CardView
    start: Placement
    end: Placement
    start_s: float = 0.0
    end_s: float = 0.0
    depth_before: int = 0
    flies: bool = False
    """It passes over other cards, rather than sliding within its pile."""
    flip_s: float = -FLIP_S

    def at(self, now_s: float) -> ShownCard:
        card = self.card
        turned = clamp((now_s - self.flip_s) / FLIP_S, 0, 1)
        facing = cos(turned * tau / 2) * (-1 if card.face_up else 1)
        height = card.depth if self.end.scale == 1 else KING + _wreath_index(card.card)
        if now_s >= self.end_s:
            return ShownCard((HELD if card.held else RESTING, height), card, self.end, facing)
        if now_s < self.start_s:
            return ShownCard((RESTING, self.depth_before), card, self.start, facing)
        share = 1 - (1 - (now_s - self.start_s) / (self.end_s - self.start_s)) ** 3
        spin = min(1.0, (now_s - self.start_s) / SPIN_S)
        shares = share, share, spin, spin
        placement = Placement(
            *(a + (b - a) * s for a, b, s in zip(self.start, self.end, shares, strict=True))
        )
        return ShownCard((FLYING if self.flies else RESTING, height), card, placement, facing)


class Animation:
    def __init__(self) -> None:
        self._flights: dict[Card, Flight] = {}
        self._view: View | None = None
        self._still_from_s = 0.0

    def is_moving(self, now_s: float) -> bool:
        return now_s < self._still_from_s

    def follow(self, view: View, now_s: float) -> list[ShownCard]:
        """Every card, lowest first."""
        if view is not self._view:
            before, self._view = self._view, view
            if view.settings.reduced_motion or (before and before.layout != view.layout):
                self._flights = {
                    c.card: Flight(c, _placement(view, c), _placement(view, c)) for c in view.cards
                }
            elif before is None or before.deals != view.deals:
                self._deal(view, now_s)
            elif (view.cards, view.is_celebrating) != (before.cards, before.is_celebrating):
                for card in view.cards:
                    self._steer(self._flights[card.card], card, view, now_s)
            self._still_from_s = max(max(t.end_s, t.flip_s + FLIP_S) for t in self._flights.values())
        return sorted((flight.at(now_s) for flight in self._flights.values()), key=lambda shown: shown.order)

    def _deal(self, view: View, now_s: float) -> None:
        stock = Placement(*view.layout.slots[Place.STOCK].centre)
        self._flights = {card.card: Flight(card, stock, _placement(view, card)) for card in view.cards}
        leaving = [card for card in view.cards if card.place is not Place.STOCK]
        leaving.sort(key=lambda card: (card.place not in PILES, card.depth, card.box.x))
        for index, card in enumerate(leaving):
            flight = self._flights[card.card]
            flight.start_s = now_s + index * DEAL_GAP_S
            flight.end_s, flight.flies, flight.depth_before = flight.start_s + LONGEST_S, True, -1
            if card.face_up:
                flight.flip_s = flight.start_s + LONGEST_S / 3

    def _steer(self, flight: Flight, card: CardView, view: View, now_s: float) -> None:
        before, end, shown = flight.card, _placement(view, card), flight.at(now_s)
        flight.card = card
        has_moved = card.place is not before.place
        wait_s = card.departs_s if has_moved else 0.0
        if card.face_up != before.face_up:
            flight.flip_s = now_s + (wait_s if before.place is Place.STOCK else 0)
        if before.departs_s and not card.departs_s and now_s < flight.start_s:  # play has gone on without it
            flight.start_s, flight.end_s = now_s, now_s + LONGEST_S
            flight.flip_s = min(flight.flip_s, now_s)
        if card.held:
            flight.start = flight.end = end
            flight.start_s = flight.end_s = now_s
        elif end != flight.end or has_moved:
            widths = dist(shown.placement[:2], end[:2]) / view.layout.card_px
            length_s = clamp(SECONDS_PER_ROOT_WIDTH * sqrt(widths), SHORTEST_S, LONGEST_S)
            if end.scale != flight.end.scale:
                turn = (KING - card.card.rank) * 4 + card.card.suit  # kings first, as they are on top
                wait_s, length_s = turn * WREATH_GAP_S * view.is_celebrating, WREATH_S
            flight.flies = has_moved or before.held or shown.order[0] == FLYING or end.scale != 1
            flight.start, flight.end, flight.depth_before = shown.placement, end, before.depth
            flight.start_s, flight.end_s = now_s + wait_s, now_s + wait_s + length_s


def _wreath_index(card: Card) -> int:
    return card.suit * KING + card.rank


def _placement(view: View, card: CardView) -> Placement:
    """A won game's cards leave their homes for a wreath round the news."""
    if not view.is_celebrating:
        return Placement(*card.box.centre)
    board, unit = view.layout.board, view.layout.card_px
    across, down = (
        min(board.width / 2 - 0.7 * unit, 3.5 * unit),
        min(board.height / 2 - 0.65 * unit, 2.7 * unit),
    )
    angle = tau * (_wreath_index(card.card)) / 52 - tau / 2
    lean = degrees(atan2(down * sin(angle), across * cos(angle)))
    return Placement(
        board.centre[0] + across * sin(angle), board.centre[1] - down * cos(angle), -lean, WREATH_SCALE
    )
