"""How the light has changed since the reference was taken, and how well the table then fits it."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask
from gesture_solitaire.vision.arrays import quantile
from gesture_solitaire.vision.colour import BLACK_LEVEL

SAMPLES = (24, 18)
CLIPPED = 250
LEAST_NOISE = 1.0
"""Compressed video repeats itself exactly, and then jumps by a level or two."""
UNRECOGNISABLE = 12


@dataclass(frozen=True)
class Exposure:
    gain: Floats = field(default_factory=lambda: np.ones(3, np.float32))
    """For each of blue, green and red."""
    noise: float = LEAST_NOISE
    """The typical difference, in grey levels, between the table and its reference."""
    misfit: float = 0.0
    """The same in the worst tenth of the table, which a nudged camera raises first."""
    is_another_scene: bool = False


def meter(picture: Image, reference: Floats, hidden: Mask | None, last_gain: Floats) -> Exposure:
    """From the pixels that are still table. `hidden` is where a known hand is."""
    seen, known = _sampled(picture).astype(np.float32), _sampled(reference)
    may_be_hand = 0.75  # one that has not been found yet can fill most of the picture
    if hidden is not None and np.count_nonzero(clear := _sampled(hidden)[0] == 0) > len(clear) // 10:
        seen, known, may_be_hand = seen.compress(clear, axis=1), known.compress(clear, axis=1), 0.5

    # The median follows a change of light; the last gain survives a hand that fills half the picture.
    gains = np.array([quantile((seen + BLACK_LEVEL) / (known + BLACK_LEVEL), 0.5), last_gain])
    errors = np.abs(seen - (known * gains[..., None]).clip(0, 255)).max(axis=1)
    spreads = quantile(errors, 0.3)
    better = spreads.argmin()
    table = (errors[better] <= 3 * spreads[better]) & (np.maximum(seen, known) < CLIPPED)
    prior = 10 * BLACK_LEVEL  # decides a channel that is clipped everywhere
    gain = ((seen * table).sum(axis=1) + prior * gains[better]) / ((known * table).sum(axis=1) + prior)

    error = np.abs(seen - (known * gain[:, None]).clip(0, 255)).sum(axis=0) / 3
    error.sort()
    typical, worst, best = (float(error[int(len(error) * share)]) for share in (0.4, 0.9, 1 - may_be_hand))
    return Exposure(gain, max(1.6 * typical, LEAST_NOISE), worst, best > UNRECOGNISABLE)


def _sampled(picture: Image) -> Image:
    """[channel, sample], on a sparse grid."""
    grid = cv2.resize(picture, SAMPLES, interpolation=cv2.INTER_NEAREST)
    return np.ascontiguousarray(grid.reshape(SAMPLES[0] * SAMPLES[1], -1).T)
