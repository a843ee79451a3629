"""The 1-euro filter (Casiez, Roussel and Vogel, CHI 2012): calm at rest and quick in motion."""

import math

import numpy as np

from gesture_solitaire.images import Floats

VELOCITY_HZ = 2.0
TREMOR_RADII_PER_S = 0.12
"""A hand at rest seems to move about this fast."""


def blend(elapsed_s: float, memory_s: float) -> float:
    """How far an average with this memory, which is also its lag, moves towards a new sample."""
    return elapsed_s / (elapsed_s + memory_s)


class OneEuro:
    def __init__(self, start: Floats, rest_hz: float, hz_per_speed: float) -> None:
        self.place: Floats = start
        self._rest_hz = rest_hz
        self._hz_per_speed = hz_per_speed
        self._last = start
        self._velocity = np.zeros(2)

    def update(self, sample: Floats, elapsed_s: float, radius_px: float) -> Floats:
        velocity = (sample - self._last) / (elapsed_s * radius_px)
        self._velocity += blend(elapsed_s, 1 / (math.tau * VELOCITY_HZ)) * (velocity - self._velocity)
        self._last, speed = sample, math.hypot(*self._velocity)
        cutoff_hz = self._rest_hz + self._hz_per_speed * max(speed - TREMOR_RADII_PER_S, 0)
        place: Floats = self.place + blend(elapsed_s, 1 / (math.tau * cutoff_hz)) * (sample - self.place)
        self.place = place
        return place
