"""Notices that the fingers are on the move, well before the posture changes."""

import numpy as np

from gesture_solitaire.gestures.smoothing import blend
from gesture_solitaire.images import Floats
from gesture_solitaire.vision.hand import Hand, Posture

MEMORY_S = 0.1
LEAST_RADII, MOST_RADII = 0.13, 0.5
FLICKER_S, FLICKER_TIMES = 1.0, 3.0
"""Where the outline flickers, the fingertips must go this many times further than they usually seem to."""


class Fingers:
    def __init__(self, hand: Hand) -> None:
        self._outline = hand.outline
        self._posture = hand.posture
        self._stretch_radii = 0.0
        """How far the fingertips have lately moved away from the back of the hand."""
        self._flicker_radii = 0.0

    @property
    def are_moving(self) -> bool:
        return abs(self._stretch_radii) > max(LEAST_RADII, FLICKER_TIMES * self._flicker_radii)

    @property
    def are_leaving_posture(self) -> bool:
        return self.are_moving and (self._stretch_radii < 0) == (self._posture is Posture.OPEN)

    def update(self, hand: Hand, step: Floats, elapsed_s: float) -> None:
        """`step` is how far the whole hand has moved."""
        stretch_px = 0.0
        if len(hand.outline) and len(self._outline):
            tip, last_tip = ((each @ hand.direction).max() for each in (hand.outline, self._outline + step))
            stretch_px = tip - last_tip
        stretch = self._stretch_radii * (1 - blend(elapsed_s, MEMORY_S)) + stretch_px / hand.radius_px
        self._stretch_radii = float(np.clip(stretch, -MOST_RADII, MOST_RADII))
        flicker = min(abs(stretch), LEAST_RADII)
        self._flicker_radii += blend(elapsed_s, FLICKER_S) * (flicker - self._flicker_radii)
        self._outline, self._posture = hand.outline, hand.posture
