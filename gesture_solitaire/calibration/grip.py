"""Tells apart any two shapes that one player's hand can make, however little they differ.

The templates and the network know a flat hand and a fist. This is Fisher's linear discriminant on
measurements of the outline, learned from the player alone.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from gesture_solitaire.gestures.smoothing import blend
from gesture_solitaire.images import Floats, Image
from gesture_solitaire.vision.hand import Hand, Posture
from gesture_solitaire.vision.matching import Template
from gesture_solitaire.vision.tracker import HandTracker

ANGLES = np.radians(np.linspace(-100, 100, 15))
"""From the fingers' direction. Further round lies the wrist, whose cut wanders."""
MEASURES = len(ANGLES) + 3
LEAST_SPREAD_RADII = 0.03
"""No measurement is trusted further than this, however steady it was in the few seconds of a calibration."""
CLOSES_AT, OPENS_AT = 0.62, 0.38
MEMORY_S = 0.06


def measurements(hand: Hand) -> Floats:
    """In palm radii: how far the hand reaches in each direction, its size, and the length of its outline."""
    x, y = hand.direction
    points = ((hand.outline - hand.palm) @ np.array([(-y, x), (x, y)]).T / hand.radius_px).astype(np.float32)
    if len(points) < 3:
        return np.zeros(MEASURES)
    reaches = (points @ np.array([np.sin(ANGLES), np.cos(ANGLES)])).max(axis=0)
    size, length = math.sqrt(cv2.contourArea(points)), cv2.arcLength(points, closed=True)
    return np.array([*reaches, size, length / 8, hand.front / 4])


def distance_between(first: Sequence[Floats], second: Sequence[Floats]) -> float:
    """How unlike two sets of measurements are, in standard deviations."""
    gap, direction = _discriminant(first, second)
    return math.sqrt(gap @ direction)


@dataclass(frozen=True)
class OwnGrip:
    weights: tuple[float, ...]
    offset: float

    def __post_init__(self) -> None:
        if len(self.weights) != MEASURES or not all(map(math.isfinite, (*self.weights, self.offset))):
            raise ValueError(f"a grip has {MEASURES} weights and an offset")

    @classmethod
    def learned(cls, opened: Sequence[Floats], closed: Sequence[Floats]) -> Self:
        gap, direction = _discriminant(opened, closed)
        weights = direction / (gap @ direction or 1)
        return cls(tuple(weights.tolist()), -float(weights @ np.mean(opened, axis=0)))

    def closure(self, measured: Floats) -> float:
        """About 0 for the player's open shape, and 1 for their closed one."""
        return float(measured @ self.weights) + self.offset


class OwnGripTracker(HandTracker):
    """Its hands are open or closed by the player's own two shapes, and not by the vote."""

    def __init__(self, grip: OwnGrip, templates: Sequence[Template], skin_tone: Floats | None) -> None:
        super().__init__(templates, skin_tone)
        self._grip = grip
        self._last: Hand | None = None
        self._closure = self._last_s = 0.0

    def update(self, frame_bgr: Image, time_s: float) -> Hand | None:
        if (hand := super().update(frame_bgr, time_s)) is None:
            return None
        closure = min(max(self._grip.closure(measurements(hand)), -0.1), 1.1)
        if self._last is None or self._last.track != hand.track or time_s < self._last_s:
            self._closure, bar = closure, 0.5
        else:
            # Fingers that the picture cuts off look curled.
            is_whole = not (self.sighting and self.sighting.loses_fingers)
            self._closure += is_whole * blend(time_s - self._last_s, MEMORY_S) * (closure - self._closure)
            bar = CLOSES_AT if self._last.posture is Posture.OPEN else OPENS_AT
        self._last = replace(hand, posture=Posture.CLOSED if self._closure > bar else Posture.OPEN)
        self._last_s = time_s
        return self._last


def _discriminant(first: Sequence[Floats], second: Sequence[Floats]) -> tuple[Floats, Floats]:
    """The gap between the means, and the direction in which it stands out most from the scatter."""
    means = np.mean(first, axis=0), np.mean(second, axis=0)
    strays = np.vstack([first - means[0], second - means[1]])
    scatter = strays.T @ strays / len(strays) + LEAST_SPREAD_RADII**2 * np.eye(MEASURES)
    gap = means[1] - means[0]
    return gap, np.linalg.solve(scatter, gap)
