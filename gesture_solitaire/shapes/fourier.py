"""Fourier descriptors, after Sarfraz and Al-Awami: a few numbers that say what shape an outline has."""

import numpy as np

from gesture_solitaire.images import Floats
from gesture_solitaire.shapes.outline import resample

COUNT = 22
SAMPLES = 256
# Both signs, coarse to fine: -1, 2, -2, 3, -3... Frequency 0 is the position, and 1 the size.
FREQUENCIES = np.outer(np.arange(1, SAMPLES // 2), (1, -1)).ravel()[1:]
TINY = 1e-12


def descriptors(outline: Floats, count: int = COUNT) -> Floats:
    """For an (N, 2) outline, the same whatever its position, size, turn, mirroring and starting point."""
    spectrum = np.abs(np.fft.fft(resample(outline, SAMPLES)))
    return np.asarray(spectrum[FREQUENCIES[:count]] / max(spectrum[1], TINY))


def euclidean(sample: Floats, models: Floats, weights: Floats | None = None) -> Floats:
    """The distance from a sample to each row of `models`. A weight multiplies its descriptor's difference."""
    differences = models - sample if weights is None else (models - sample) * weights
    return np.asarray(np.sqrt(np.einsum("...i,...i", differences, differences)))


def percentage_error(sample: Floats, models: Floats, weights: Floats | None = None) -> Floats:
    """Like `euclidean`, but the sum of the differences, each as a percentage of the model's descriptor."""
    errors = 100 * np.abs(models - sample) / np.maximum(models, TINY)
    return np.asarray(errors.sum(axis=-1) if weights is None else errors @ weights)
