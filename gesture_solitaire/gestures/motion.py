"""Where the hand really is. Optical flow says how it moves, and the palm keeps that from drifting."""

import math

import numpy as np

from gesture_solitaire.gestures.smoothing import OneEuro, blend
from gesture_solitaire.gestures.tremor import Tremor
from gesture_solitaire.images import Floats, Point
from gesture_solitaire.vision.hand import Hand

SLOW_RADII_PER_S = 1.2
SPEED_S = 0.05
BRIDGE_S, BRIDGE_RADII_PER_S = 0.12, 4.0
"""While its skin cannot be followed, an unhurried hand is at first taken to go on as before."""
HARDEST_RADII_PER_S2 = 230.0
"""About the acceleration of gravity."""
RETURN_RADII = 3.0
"""Most of the gap to the palm is made up over this much travel, where nobody notices it."""
LARGEST_GAP_RADII = 1.3
PALM_REST_HZ, PALM_HZ_PER_SPEED = 0.3, 1.2
SHAKING = 0.3
"""From this much steadying, a sudden step is taken for a swing of the tremor."""


class HandMotion:
    def __init__(self, hand: Hand, tremor: Tremor) -> None:
        self.step = np.zeros(2)
        """Since the last frame, with any shake."""
        self.travel = np.zeros(2)
        """Since the first."""
        self.velocity = np.zeros(2)
        """In palm radii a second, without the shake."""
        self._shaking_place = np.array(hand.palm)
        self._correction = np.zeros(2)
        self._last_palm = hand.palm
        self._palm = OneEuro(self._shaking_place, PALM_REST_HZ, PALM_HZ_PER_SPEED)
        self._unfollowed_s = BRIDGE_S
        self._tremor = tremor
        tremor.restart()

    @property
    def place(self) -> Floats:
        place: Floats = self._shaking_place + self._correction
        return place

    @place.setter
    def place(self, place: Floats) -> None:
        self._shaking_place = place - self._correction

    @property
    def is_slow(self) -> bool:
        return math.hypot(*self.velocity) < SLOW_RADII_PER_S

    def update(self, hand: Hand, elapsed_s: float) -> None:
        self.step = self._measure_step(hand, elapsed_s)
        self.travel += self.step
        correction = hand.radius_px * self._tremor.update(self.step / hand.radius_px, elapsed_s)
        steady_step, self._correction = self.step + correction - self._correction, correction
        velocity = steady_step / (elapsed_s * hand.radius_px)
        self.velocity += blend(elapsed_s, SPEED_S) * (velocity - self.velocity)

        place = self._shaking_place + self.step
        gap = hand.palm - place
        unnoticed = 0 if self.is_slow else blend(math.hypot(*steady_step), RETURN_RADII * hand.radius_px)
        excess = 1 - LARGEST_GAP_RADII / max(math.hypot(*gap) / hand.radius_px, LARGEST_GAP_RADII)
        self._shaking_place = place + max(unnoticed, excess) * gap

    def _measure_step(self, hand: Hand, elapsed_s: float) -> Floats:
        smooth_before, palm_before, self._last_palm = self._palm.place, self._last_palm, hand.palm
        smooth_step = self._palm.update(np.array(hand.palm), elapsed_s, hand.radius_px) - smooth_before
        is_shaking = self._tremor.steadying > SHAKING
        if hand.flow is not None and (is_shaking or not self._is_jolt(hand.flow, elapsed_s, hand.radius_px)):
            self._unfollowed_s = 0
            return np.array(hand.flow)
        self._unfollowed_s += elapsed_s
        if is_shaking:  # it does not go on as before, and a missed swing would shift the pointer for good
            return np.subtract(hand.palm, palm_before)
        if self._unfollowed_s < BRIDGE_S and math.hypot(*self.velocity) < BRIDGE_RADII_PER_S:
            return self.velocity * (0 if self.is_slow else elapsed_s * hand.radius_px)
        return smooth_step

    def _is_jolt(self, slide: Point, elapsed_s: float, radius_px: float) -> bool:
        """No arm starts from rest so suddenly: the skin has been mistaken."""
        is_sudden = math.hypot(*slide) / radius_px > HARDEST_RADII_PER_S2 * elapsed_s**2
        return is_sudden and self.is_slow and not self._unfollowed_s
