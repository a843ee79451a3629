"""Comparing signatures whose starting angle is unknown."""

import numpy as np

from gesture_solitaire.images import Floats


class CircularMatcher:
    """Holds templates, [template, angle], ready to be compared at every rotation at once."""

    def __init__(self, templates: Floats) -> None:
        self._spectra = np.fft.rfft(templates).conj()
        self._energies = np.square(templates).sum(axis=1, keepdims=True)

    def errors(self, signature: Floats) -> Floats:
        """[template, shift]: the mean squared error against `np.roll(template, shift)`."""
        overlaps = np.fft.irfft(self._spectra * np.fft.rfft(signature), len(signature))
        errors: Floats = (self._energies + signature @ signature - 2 * overlaps) / len(signature)
        return errors
