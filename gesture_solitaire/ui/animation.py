"""Moves each card smoothly to where the table has already put it."""

from dataclasses import dataclass
from math import cos, dist, sqrt, tau
from typing import NamedTuple

from gesture_solitaire.klondike.cards import Card
from gesture_solitaire.klondike.moves import PILES, Place
from gesture_solitaire.table.view import CardView, View
from gesture_solitaire.widgets.geometry import clamp

SHORTEST_S, LONGEST_S, SECONDS_PER_ROOT_WIDTH = 0.1, 0.34, 0.15
FLIP_S = 0.18
DEAL_GAP_S = 0.02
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
        if now_s >= max(self.end_s, self.flip_s + FLIP_S):
            return ShownCard(
                (HELD if card.held else RESTING, card.depth), card, self.end, 1 if card.face_up else -1
            )
        turned = clamp((now_s - self.flip_s) / FLIP_S, 0, 1)
        facing = cos(turned * tau / 2) * (-1 if card.face_up else 1)
        if now_s >= self.end_s:
            return ShownCard((HELD if card.held else RESTING, card.depth), card, self.end, facing)
        if now_s < self.start_s:
            return ShownCard((RESTING, self.depth_before), card, self.start, facing)
        share = 1 - (1 - (now_s - self.start_s) / (self.end_s - self.start_s)) ** 3
        placement = Placement(*(a + (b - a) * share for a, b in zip(self.start, self.end, strict=True)))
        return ShownCard((FLYING if self.flies else RESTING, card.depth), card, placement, facing)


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
                self._flights = {c.card: Flight(c, _placement(c), _placement(c)) for c in view.cards}
            elif before is None or before.deals != view.deals:
                self._deal(view, now_s)
            elif view.cards != before.cards:
                for card in view.cards:
                    if card != (flight := self._flights[card.card]).card:
                        self._steer(flight, card, view, now_s)
            self._still_from_s = max(max(t.end_s, t.flip_s + FLIP_S) for t in self._flights.values())
        return sorted((flight.at(now_s) for flight in self._flights.values()), key=lambda shown: shown.order)

    def _deal(self, view: View, now_s: float) -> None:
        stock = Placement(*view.layout.slots[Place.STOCK].centre)
        self._flights = {card.card: Flight(card, stock, _placement(card)) for card in view.cards}
        leaving = [card for card in view.cards if card.place is not Place.STOCK]
        leaving.sort(key=lambda card: (card.place not in PILES, card.depth, card.box.x))
        for index, card in enumerate(leaving):
            flight = self._flights[card.card]
            flight.start_s = now_s + index * DEAL_GAP_S
            flight.end_s, flight.flies, flight.depth_before = flight.start_s + LONGEST_S, True, -1
            if card.face_up:
                flight.flip_s = flight.start_s + LONGEST_S / 3

    def _steer(self, flight: Flight, card: CardView, view: View, now_s: float) -> None:
        before, end, shown = flight.card, _placement(card), flight.at(now_s)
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
            flight.flies = has_moved or before.held or shown.order[0] == FLYING
            flight.start, flight.end, flight.depth_before = shown.placement, end, before.depth
            flight.start_s, flight.end_s = now_s + wait_s, now_s + wait_s + length_s


def _placement(card: CardView) -> Placement:
    return Placement(*card.box.centre)
