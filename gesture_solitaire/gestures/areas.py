"""The active area: how the reach is placed and kept, over a desk and before a facing camera."""

import math
from dataclasses import replace

import numpy as np

from gesture_solitaire.gestures.lean import Lean
from gesture_solitaire.gestures.reach import CRAMPED, FINGERS_RADII, Reach, Size, degrees_of
from gesture_solitaire.gestures.smoothing import blend
from gesture_solitaire.gestures.tuning import Tuning
from gesture_solitaire.images import Floats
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

RAISED_RADII = (5.2, 3.4)
"""Across and up: about 22 by 14 cm, which a raised forearm covers with the elbow on the desk."""
BESIDE_RADII, BELOW_RADII = 1.6, 1.2
"""The room that a raised hand needs round its palm."""
FOLLOW_S, FOLLOWED_BELOW_RADII = 0.4, 1.2
"""The area follows a hand that is beyond its edge, unless the hand is this far below and so going to rest."""


class DeskArea:
    """For a player who has not calibrated: in the middle of the picture, turned to where the arm comes in."""

    def __init__(self, frame_size: Size, tuning: Tuning) -> None:
        self._frame_size = frame_size
        self.speed, self._flipped = tuning.speed, tuning.flipped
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
            self._reach = replace(
                Reach.over_desk(away % 360, radius_px, self._frame_size, self.speed),
                mirrored=self._flipped,
            )
            self._reach_radius_px = radius_px
        return self._reach

    def _is_wrong(self, reach: Reach, degrees: float, radius_px: float) -> bool:
        has_turned = abs(math.remainder(degrees - reach.away_degrees, 360)) > TURNED_DEGREES
        return has_turned or not 1 / RESIZED < radius_px / self._reach_radius_px < RESIZED


class RaisedArea:
    """Forms round a hand that is raised to a facing camera, and lasts until it is lowered."""

    def __init__(self, hand: Hand, frame_size: Size, tuning: Tuning, calibrated: Reach | None) -> None:
        self._frame = np.array(frame_size, float)
        self._shape = calibrated or Reach((0, 0), RAISED_RADII, mirrored=not tuning.flipped, palm_share=1)
        wanted = hand.radius_px * np.array(self._shape.size) / self._shape.palm_share / tuning.speed
        self._margins = hand.radius_px * np.array(
            [(BESIDE_RADII, FINGERS_RADII), (BESIDE_RADII, BELOW_RADII)]
        )
        self._size: Floats = np.clip(self._frame - self._margins.sum(axis=0), CRAMPED * wanted, wanted)
        self._centre = self._kept_in_picture(np.array(hand.palm))
        self._speed = tuning.speed
        self._lean = Lean(hand, self._frame / 2)

    @property
    def reach(self) -> Reach:
        (x, y), (across, up) = (
            (self._centre / self._frame).tolist(),
            (self._size / self._frame.min()).tolist(),
        )
        return replace(self._shape, centre=(x, y), size=(across, up))

    def set_speed(self, speed: float, pointer: Floats) -> None:
        """The area shrinks or grows round the pointer, which stays on the button that changed it."""
        if speed != self._speed:
            room = np.maximum(self._frame - self._margins.sum(axis=0), self._size)
            size = np.minimum(self._size * self._speed / speed, room)
            self._centre = pointer + (self._centre - pointer) * size / self._size
            self._size, self._speed = size, speed

    def update(self, hand: Hand, pointer: Floats, elapsed_s: float, is_busy: bool) -> Reach:
        """`pointer` is in the frame's pixels. While `is_busy`, the area keeps its place in the room."""
        zoom, middle = self._lean.update(hand, pointer, elapsed_s), self._frame / 2
        self._centre = middle + (self._centre - middle) * zoom
        self._size = self._size * zoom
        offset = pointer - self._centre
        beyond = offset - np.clip(offset, -self._size / 2, self._size / 2)
        if not is_busy and beyond.any() and beyond[1] < FOLLOWED_BELOW_RADII * hand.radius_px:
            self._centre = self._kept_in_picture(self._centre + blend(elapsed_s, FOLLOW_S) * beyond)
        return self.reach

    def _kept_in_picture(self, centre: Floats) -> Floats:
        low, high = self._margins[0] + self._size / 2, self._frame - self._margins[1] - self._size / 2
        kept: Floats = np.clip(centre, np.minimum(low, high), high)
        return kept
