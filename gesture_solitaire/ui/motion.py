"""Where each card is seen on its way to where the table has already put it."""

from dataclasses import dataclass
from math import atan2, cos, degrees, dist, sin, sqrt, tau
from typing import NamedTuple

from gesture_solitaire.klondike.cards import KING, Card
from gesture_solitaire.klondike.moves import PILES, Place
from gesture_solitaire.table.geometry import clamp
from gesture_solitaire.table.view import CardView, View

SHORTEST_S, LONGEST_S, SECONDS_PER_ROOT_WIDTH = 0.1, 0.34, 0.15
FLIP_S = 0.18
DEAL_GAP_S = 0.02
WREATH_S, WREATH_GAP_S, WREATH_SCALE = 0.8, 0.035, 0.72
SPIN_S = 0.1
"""A card leans and shrinks only as it sets off, since each new angle is a new picture to make."""
RESTING, FLYING, HELD = range(3)


class Pose(NamedTuple):
    x: float
    y: float
    """Of the card's centre."""
    degrees: float = 0.0
    scale: float = 1.0


class Seen(NamedTuple):
    order: tuple[int, float]
    """Its layer, and its height within it."""
    card: CardView
    pose: Pose
    facing: float
    """From -1 for the back, through 0 for the edge, to 1 for the face."""


@dataclass
class Track:
    card: CardView
    start: Pose
    end: Pose
    start_s: float = 0.0
    end_s: float = 0.0
    depth_before: int = 0
    flies: bool = False
    """It passes over other cards, rather than sliding within its pile."""
    flip_s: float = -FLIP_S

    def seen(self, now_s: float) -> Seen:
        card = self.card
        turned = clamp((now_s - self.flip_s) / FLIP_S, 0, 1)
        facing = cos(turned * tau / 2) * (-1 if card.face_up else 1)
        height = card.depth if self.end.scale == 1 else KING + _wreath_index(card.card)
        if now_s >= self.end_s:
            return Seen((HELD if card.held else RESTING, height), card, self.end, facing)
        if now_s < self.start_s:
            return Seen((RESTING, self.depth_before), card, self.start, facing)
        share = 1 - (1 - (now_s - self.start_s) / (self.end_s - self.start_s)) ** 3
        spin = min(1.0, (now_s - self.start_s) / SPIN_S)
        shares = share, share, spin, spin
        pose = Pose(*(a + (b - a) * s for a, b, s in zip(self.start, self.end, shares, strict=True)))
        return Seen((FLYING if self.flies else RESTING, height), card, pose, facing)


class Motion:
    def __init__(self) -> None:
        self._tracks: dict[Card, Track] = {}
        self._view: View | None = None
        self._still_from_s = 0.0

    def is_moving(self, now_s: float) -> bool:
        return now_s < self._still_from_s

    def follow(self, view: View, now_s: float) -> list[Seen]:
        """Every card, lowest first."""
        if view is not self._view:
            before, self._view = self._view, view
            if view.settings.reduced_motion or (before and before.layout != view.layout):
                self._tracks = {c.card: Track(c, _pose(view, c), _pose(view, c)) for c in view.cards}
            elif before is None or before.deals != view.deals:
                self._deal(view, now_s)
            elif (view.cards, view.is_celebrating) != (before.cards, before.is_celebrating):
                for card in view.cards:
                    self._steer(self._tracks[card.card], card, view, now_s)
            self._still_from_s = max(max(t.end_s, t.flip_s + FLIP_S) for t in self._tracks.values())
        return sorted((track.seen(now_s) for track in self._tracks.values()), key=lambda seen: seen.order)

    def _deal(self, view: View, now_s: float) -> None:
        stock = Pose(*view.layout.slots[Place.STOCK].centre)
        self._tracks = {card.card: Track(card, stock, _pose(view, card)) for card in view.cards}
        leaving = [card for card in view.cards if card.place is not Place.STOCK]
        leaving.sort(key=lambda card: (card.place not in PILES, card.depth, card.box.x))
        for index, card in enumerate(leaving):
            track = self._tracks[card.card]
            track.start_s = now_s + index * DEAL_GAP_S
            track.end_s, track.flies, track.depth_before = track.start_s + LONGEST_S, True, -1
            if card.face_up:
                track.flip_s = track.start_s + LONGEST_S / 3

    def _steer(self, track: Track, card: CardView, view: View, now_s: float) -> None:
        before, end, seen = track.card, _pose(view, card), track.seen(now_s)
        track.card = card
        has_moved = card.place is not before.place
        wait_s = card.departs_s if has_moved else 0.0
        if card.face_up != before.face_up:
            track.flip_s = now_s + (wait_s if before.place is Place.STOCK else 0)
        if before.departs_s and not card.departs_s and now_s < track.start_s:  # play has gone on without it
            track.start_s, track.end_s = now_s, now_s + LONGEST_S
            track.flip_s = min(track.flip_s, now_s)
        if card.held:
            track.start = track.end = end
            track.start_s = track.end_s = now_s
        elif end != track.end or has_moved:
            widths = dist(seen.pose[:2], end[:2]) / view.layout.card_px
            length_s = clamp(SECONDS_PER_ROOT_WIDTH * sqrt(widths), SHORTEST_S, LONGEST_S)
            if end.scale != track.end.scale:
                turn = (KING - card.card.rank) * 4 + card.card.suit  # kings first, as they are on top
                wait_s, length_s = turn * WREATH_GAP_S * view.is_celebrating, WREATH_S
            track.flies = has_moved or before.held or seen.order[0] == FLYING or end.scale != 1
            track.start, track.end, track.depth_before = seen.pose, end, before.depth
            track.start_s, track.end_s = now_s + wait_s, now_s + wait_s + length_s


def _wreath_index(card: Card) -> int:
    return card.suit * KING + card.rank


def _pose(view: View, card: CardView) -> Pose:
    """A won game's cards leave their homes for a wreath round the news."""
    if not view.is_celebrating:
        return Pose(*card.box.centre)
    board, unit = view.layout.board, view.layout.card_px
    across, down = (
        min(board.width / 2 - 0.7 * unit, 3.5 * unit),
        min(board.height / 2 - 0.65 * unit, 2.7 * unit),
    )
    angle = tau * (_wreath_index(card.card)) / 52 - tau / 2
    lean = degrees(atan2(down * sin(angle), across * cos(angle)))
    return Pose(
        board.centre[0] + across * sin(angle), board.centre[1] - down * cos(angle), -lean, WREATH_SCALE
    )
