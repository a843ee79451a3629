"""Works out a reach for a player who has not calibrated one."""

import math

import numpy as np

from gesture_solitaire.gestures.reach import Reach, Size, degrees_of
from gesture_solitaire.vision.hand import Hand

FIRST_LOOK_S = 0.3
"""While the hand is still coming in, the reach follows every better look at it."""
MEMORY_S = 1.5
EDGE_WORTH = 0.05
"""A hand that the picture cuts off says little about its size and direction."""
SIDEWAYS_DEGREES = 55
"""Most players sit at the picture's top or bottom, and a forearm can lean a long way."""
TURNED_DEGREES, RESIZED = 65, 1.3
"""The mapping must not wander, so it changes again only when it is plainly wrong."""


class ReachEstimator:
    def __init__(self, frame_size: Size) -> None:
        self.frame_size = frame_size
        self._reach: Reach | None = None
        self._reach_radius_px = 0.0
        self._mean = np.zeros(3)
        """Direction and radius."""
        self._seen_s = 0.0

    def update(self, hand: Hand, elapsed_s: float, is_busy: bool) -> Reach:
        worth_s = min(elapsed_s, FIRST_LOOK_S / 3) * (EDGE_WORTH if hand.at_edge else 1)
        self._seen_s += worth_s
        self._mean += worth_s / min(self._seen_s, MEMORY_S) * ((*hand.direction, hand.radius_px) - self._mean)
        x, y, radius_px = self._mean.tolist()
        degrees = degrees_of((x, y))
        if self._reach is None or (
            not is_busy and (self._seen_s < FIRST_LOOK_S or self._is_wrong(self._reach, degrees, radius_px))
        ):
            upright = 180 * round(degrees / 180)
            away = math.copysign(90, degrees) if abs(degrees - upright) > SIDEWAYS_DEGREES else upright
            self._reach = Reach.facing(away % 360, radius_px, self.frame_size)
            self._reach_radius_px = radius_px
        return self._reach

    def _is_wrong(self, reach: Reach, degrees: float, radius_px: float) -> bool:
        has_turned = abs(math.remainder(degrees - reach.away_degrees, 360)) > TURNED_DEGREES
        return has_turned or not 1 / RESIZED < radius_px / self._reach_radius_px < RESIZED
