"""The active area: how the reach is placed and kept, over a desk and before a facing camera."""

import math
from dataclasses import replace

import numpy as np

from gesture_solitaire.gestures.reach import CRAMPED, FINGERS_RADII, SIDE_RADII, Reach, Size, degrees_of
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
BELOW_RADII = 1.2
"""The room that a raised hand needs under its palm."""
FOLLOW_S, LOWERED_RADII = 0.4, 1.2
"""The area follows a hand that is beyond its edge, unless the hand is this far below and so going to rest."""
RADIUS_S, FORGET_S = 0.05, 0.8
LEAST_GROWTH, LEAST_RADII_PER_S, MOST_LEAN_DEGREES = 0.04, 0.15, 25
"""Leaning in makes the hand grow, and slide straight away from the picture's middle. It takes both."""
CATCHING_UP = 2
"""A lean is known only once it has begun, so the area then grows this much faster than the picture."""


class DeskArea:
    """For a player who has not calibrated: in the middle of the picture, turned to where the arm comes in."""

    def __init__(self, frame_size: Size, tuning: Tuning) -> None:
        self._frame_size = frame_size
        self._tuning = tuning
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
                Reach.over_desk(away % 360, radius_px, self._frame_size, self._tuning.speed),
                mirrored=self._tuning.flipped,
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
            [(SIDE_RADII / 2, FINGERS_RADII), (SIDE_RADII / 2, BELOW_RADII)]
        )
        self._size: Floats = np.clip(self._frame - self._margins.sum(axis=0), CRAMPED * wanted, wanted)
        self._centre = self._kept_in_picture(np.array(hand.palm))
        self._pointer: Floats | None = None
        self._posture, self._radius_px = hand.posture, hand.radius_px
        self._growth = 0.0
        """The logarithm of how much the hand has lately grown, less what the area has."""
        self._is_leaning = False

    @property
    def reach(self) -> Reach:
        (x, y), (across, up) = (
            (self._centre / self._frame).tolist(),
            (self._size / self._frame.min()).tolist(),
        )
        return replace(self._shape, centre=(x, y), size=(across, up))

    def update(self, hand: Hand, pointer: Floats, elapsed_s: float, is_busy: bool) -> Reach:
        """`pointer` is in the frame's pixels. While `is_busy`, the area keeps its place in the room."""
        before, self._pointer = self._pointer, pointer
        self._measure_growth(hand, elapsed_s)
        if before is not None:
            self._lean(before, pointer, elapsed_s)
        offset = pointer - self._centre
        beyond = offset - np.clip(offset, -self._size / 2, self._size / 2)
        if not is_busy and beyond.any() and beyond[1] < LOWERED_RADII * hand.radius_px:
            self._centre = self._kept_in_picture(self._centre + blend(elapsed_s, FOLLOW_S) * beyond)
        return self.reach

    def _measure_growth(self, hand: Hand, elapsed_s: float) -> None:
        if hand.posture is not self._posture:  # a fist is not measured quite as an open hand is
            self._posture, self._radius_px, self._growth = hand.posture, hand.radius_px, 0.0
        growth = blend(elapsed_s, RADIUS_S) * math.log(hand.radius_px / self._radius_px)
        self._radius_px *= math.exp(growth)
        self._growth += growth

    def _lean(self, before: Floats, after: Floats, elapsed_s: float) -> None:
        """The area grows with the picture. It only ever cancels a movement, so noise cannot cause one."""
        middle, step = self._frame / 2, after - before
        outwards = before - middle
        length, distance, along = math.hypot(*step), math.hypot(*outwards), float(step @ outwards)
        is_in_line = abs(along) > math.cos(math.radians(MOST_LEAN_DEGREES)) * length * distance
        if not is_in_line or length < LEAST_RADII_PER_S * self._radius_px * elapsed_s:
            self._growth -= blend(elapsed_s, FORGET_S) * self._growth
            self._is_leaning = False
        elif along * self._growth > 0 and (self._is_leaning or abs(self._growth) > LEAST_GROWTH):
            self._is_leaning = True
            zoom = math.copysign(min(abs(self._growth), CATCHING_UP * abs(along) / distance**2), along)
            self._growth -= zoom
            self._centre = middle + (self._centre - middle) * math.exp(zoom)
            self._size = self._size * math.exp(zoom)
            self._margins = self._margins * math.exp(zoom)

    def _kept_in_picture(self, centre: Floats) -> Floats:
        low, high = self._margins[0] + self._size / 2, self._frame - self._margins[1] - self._size / 2
        kept: Floats = np.clip(centre, np.minimum(low, high), high)
        return kept
