"""Keeping still, in place of making a fist."""

from math import dist

from gesture_solitaire.table.geometry import Point
from gesture_solitaire.table.view import Ring

DWELL_S = 1.0
RING_APPEARS_S = 0.25
STILL_WIDTHS = 0.25


class Dwell:
    """Acts once when the pointer has stayed on something, and not again until it has moved."""

    def __init__(self) -> None:
        self.ring: Ring | None = None
        self._anchor: Point | None = None
        self._target: object = None
        self._is_spent = False

    def acts(self, at: Point, target: object, now_s: float) -> bool:
        """`at` is in card widths. Nothing happens while `target` is None."""
        has_moved = self._anchor is None or dist(at, self._anchor) > STILL_WIDTHS
        if has_moved or (target != self._target and not self._is_spent):
            self._anchor, self._target, self._is_spent = at, target, False
            self.ring = None if target is None else Ring(now_s + RING_APPEARS_S, now_s + DWELL_S)
        if self.ring is None or now_s < self.ring.end_s:
            return False
        self.stop()
        return True

    def stop(self) -> None:
        self.ring, self._is_spent = None, True
