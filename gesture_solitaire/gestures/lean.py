"""Tells leaning towards a facing camera, or away from it, from pointing.

A lean makes the hand grow, and slide slowly straight away from the picture's middle. It takes both: the
measured radius wavers by several percent. Sizes here are logarithms, so that they add.
"""

import math

from gesture_solitaire.gestures.smoothing import blend
from gesture_solitaire.images import Floats
from gesture_solitaire.vision.hand import Hand, Posture

LEAST_GROWTH = 0.06
LEAST_RADII_PER_S, MOST_GROWTH_PER_S = 0.15, 0.6
"""A slower hand is at rest, and a faster one is pointing."""
IN_LINE = math.cos(math.radians(25))
RADIUS_S, FORGET_S = 0.05, 0.8
SETTLING_S = 0.4
"""A fist is not measured quite as an open hand is, and the radius takes this long to follow a change."""
CATCHING_UP = 2
"""A lean is known only once it has begun, so it is then made up this much faster than it goes on."""


class Lean:
    def __init__(self, hand: Hand, middle: Floats) -> None:
        self._middle = middle
        self._pointer: Floats | None = None
        self._posture, self._posture_s = hand.posture, SETTLING_S
        self._size = self._fitted_size = math.log(hand.radius_px)
        """The hand's, and that of the open hand which the area now fits."""
        self._fist_offset = 0.0
        self._growth = 0.0
        """Lately, less what has been made up."""
        self._is_leaning = False

    def update(self, hand: Hand, pointer: Floats, elapsed_s: float) -> float:
        """By how much to enlarge the area. That only ever cancels a movement, so noise cannot cause one."""
        self._measure(hand, elapsed_s)
        before, self._pointer = self._pointer, pointer
        slide = 0.0 if before is None else self._slide(before, pointer, hand.radius_px, elapsed_s)
        if not slide:
            self._growth -= blend(elapsed_s, FORGET_S) * self._growth
            self._is_leaning = False
        # The hand's whole size has a say too, or small errors would add up over a game.
        owed = self._size - self._fist_offset - self._fitted_size
        agreed = max(min(math.copysign(1, slide) * each for each in (self._growth, owed)), 0)
        self._is_leaning |= bool(slide) and agreed > LEAST_GROWTH
        zoom = math.copysign(min(agreed, CATCHING_UP * abs(slide)), slide) * self._is_leaning
        self._growth -= zoom
        self._fitted_size += zoom
        return math.exp(zoom)

    def _measure(self, hand: Hand, elapsed_s: float) -> None:
        self._posture_s = self._posture_s + elapsed_s if hand.posture is self._posture else 0.0
        self._posture = hand.posture
        self._size += (growth := blend(elapsed_s, RADIUS_S) * (math.log(hand.radius_px) - self._size))
        is_settled = self._posture_s >= SETTLING_S and not hand.at_edge
        self._growth = self._growth + growth if is_settled else 0.0
        if hand.posture is Posture.OPEN:
            self._fist_offset = 0.0
        elif self._posture_s < SETTLING_S:
            self._fist_offset = self._size - self._fitted_size

    def _slide(self, before: Floats, after: Floats, radius_px: float, elapsed_s: float) -> float:
        """The growth that would account for this step, or zero if a lean would not."""
        step, outwards = after - before, before - self._middle
        length, distance, along = math.hypot(*step), math.hypot(*outwards), float(step @ outwards)
        is_at_pace = LEAST_RADII_PER_S * radius_px < length / elapsed_s < MOST_GROWTH_PER_S * distance
        return along / distance**2 if is_at_pace and abs(along) > IN_LINE * length * distance else 0.0
