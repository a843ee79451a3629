"""Where the hand really is. Optical flow says how it moves, and the palm keeps that from drifting."""

import math

import numpy as np

from gesture_solitaire.gestures.smoothing import OneEuro, blend
from gesture_solitaire.images import Point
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


class HandMotion:
    def __init__(self, hand: Hand) -> None:
        self.place = np.array(hand.palm)
        self.step = np.zeros(2)
        """Since the last frame."""
        self.travel = np.zeros(2)
        """Since the first."""
        self._velocity = np.zeros(2)
        self._palm = OneEuro(self.place, PALM_REST_HZ, PALM_HZ_PER_SPEED)
        self._unfollowed_s = BRIDGE_S

    @property
    def is_slow(self) -> bool:
        return math.hypot(*self._velocity) < SLOW_RADII_PER_S

    def update(self, hand: Hand, elapsed_s: float) -> None:
        slide = hand.flow
        palm_before = self._palm.place
        palm_step = self._palm.update(np.array(hand.palm), elapsed_s, hand.radius_px) - palm_before
        is_followed = slide is not None and not self._is_jolt(slide, elapsed_s, hand.radius_px)
        self._unfollowed_s = 0 if is_followed else self._unfollowed_s + elapsed_s
        if is_followed:
            self.step = np.array(slide)
        elif self._unfollowed_s < BRIDGE_S and math.hypot(*self._velocity) < BRIDGE_RADII_PER_S:
            self.step = self._velocity * (0 if self.is_slow else elapsed_s * hand.radius_px)
        else:
            self.step = palm_step
        self.travel += self.step
        velocity = self.step / (elapsed_s * hand.radius_px)
        self._velocity += blend(elapsed_s, SPEED_S) * (velocity - self._velocity)

        place = self.place + self.step
        gap = hand.palm - place
        unnoticed = 0 if self.is_slow else blend(math.hypot(*self.step), RETURN_RADII * hand.radius_px)
        excess = 1 - LARGEST_GAP_RADII / max(math.hypot(*gap) / hand.radius_px, LARGEST_GAP_RADII)
        self.place = place + max(unnoticed, excess) * gap

    def _is_jolt(self, slide: Point, elapsed_s: float, radius_px: float) -> bool:
        """No arm starts from rest so suddenly: the skin has been mistaken."""
        is_sudden = math.hypot(*slide) / radius_px > HARDEST_RADII_PER_S2 * elapsed_s**2
        return is_sudden and self.is_slow and not self._unfollowed_s
