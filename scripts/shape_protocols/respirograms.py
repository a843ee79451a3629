"""Simulated respirograms: the rate at which bacteria take up oxygen while they eat one substrate or two."""

import numpy as np
from scipy.special import wrightomega

from gesture_solitaire.images import Floats, Mask

READINGS = 200
HEIGHT_PX = 150
NOISE = 0.03
"""The standard deviation of a reading, as a share of the peak."""
SINGLE_SHARE = 27 / 134
"""As in Parker's data."""


def decay(times: Floats, random: np.random.Generator) -> Floats:
    """Monod kinetics: a rate near 1 that falls away as the substrate runs out, at about time 1."""
    saturation = random.uniform(0.02, 0.3)
    substrate = wrightomega(np.log(1 / saturation) + (1 - times) / saturation)
    return substrate / (1 + substrate)


def respirogram(random: np.random.Generator) -> tuple[Mask, str]:
    """The area under a noisy curve, and whether it has a `single` decay or a `double` one."""
    times = np.linspace(0, random.uniform(1.5, 2.2), READINGS)
    rate = decay(times, random)
    single = random.random() < SINGLE_SHARE
    if not single:
        share, speed = random.uniform(0.25, 0.75), random.uniform(2, 5)
        rate = (1 - share) * rate + share * decay(times * speed, random)
    readings = rate / rate.max() + random.uniform(0.05, 0.15) + random.normal(0, NOISE, READINGS)
    under = np.linspace(readings.max(), 0, HEIGHT_PX)[:, None] <= readings
    return np.pad(under, 10).astype(np.uint8) * 255, "single" if single else "double"
