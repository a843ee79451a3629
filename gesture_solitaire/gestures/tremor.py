"""Notices a shaking hand, and takes the shake out of its path. A steady hand passes through untouched."""

import math
from collections import deque
from statistics import median

import numpy as np

from gesture_solitaire.gestures.smoothing import blend
from gesture_solitaire.images import Floats

AGES_S, WEIGHTS = (0, 0.16, 0.22, 0.38), (0, 1, 1, 0)
"""Two moving averages in one. They cancel 4.5 and 6.3 Hz, and leave a sixteenth at most from 4 Hz up."""
LAG_S = AGES_S[-1] / 2
STEADY_RADII, SHAKY_RADII = 0.034, 0.055
"""A hand's usual distance from its averaged path: steadying starts at 1.4 mm, and is full at 2.3 mm."""
RESTING_RADII_PER_S = 0.8
"""A stroke strays from its average too, so only a hand that is going nowhere is measured."""
LEAST_SAMPLES, MOST_SAMPLES = 15, 60
EASING_S = 0.2


class Tremor:
    """It outlasts any one sight of the hand. Lengths are in palm radii."""

    def __init__(self, known_radii: float = 0.0) -> None:
        """A calibration may have measured it already."""
        self.least_steadying = 0.0
        self._known_radii = known_radii
        self._strays: deque[float] = deque(maxlen=MOST_SAMPLES)
        self.steadying = self._needed()
        """From 0 for none to 1."""
        self.restart()

    @property
    def size_radii(self) -> float:
        measured = median(self._strays) if len(self._strays) >= LEAST_SAMPLES else 0.0
        return max(measured, self._known_radii)

    def restart(self) -> None:
        """The hand's path has been broken."""
        self._path = deque([(0.0, 0.0, 0.0)])
        """Time, x and y."""
        self._average: Floats = np.zeros(2)

    def update(self, step: Floats, elapsed_s: float) -> Floats:
        """Given the hand's step, says what to add to its place to steady it."""
        time_s, x, y = self._path[-1]
        self._path.append((time_s + elapsed_s, x + step[0], y + step[1]))
        while self._path[-1][0] - self._path[0][0] > AGES_S[-1]:
            self._path.popleft()
        path = np.array(self._path)
        ages_s, places = path[-1, 0] - path[:, 0], path[:, 1:]
        weights = np.interp(ages_s, AGES_S, WEIGHTS) + 1e-9
        before, self._average = self._average, weights @ places / weights.sum()
        if time_s > AGES_S[-1] and math.dist(before, self._average) < RESTING_RADII_PER_S * elapsed_s:
            self._strays.append(math.dist(places[np.abs(ages_s - LAG_S).argmin()], self._average))
        self.steadying += blend(elapsed_s, EASING_S) * (self._needed() - self.steadying)
        correction: Floats = self.steadying * (self._average - places[-1])
        return correction

    def _needed(self) -> float:
        share = (self.size_radii - STEADY_RADII) / (SHAKY_RADII - STEADY_RADII)
        return min(max(share, self.least_steadying), 1.0)
