"""Comparing signatures whose starting angle is unknown."""

import numpy as np

from gesture_solitaire.images import Floats


class CircularMatcher:
    """Holds templates, [template, angle], ready to be compared at every rotation at once."""

    def __init__(self, templates: Floats) -> None:
        self._templates = templates
        self._energies = np.square(templates).sum(axis=1, keepdims=True)
        angles = np.arange(templates.shape[1])
        self._rotations = (angles[:, None] + angles) % len(angles)

    def errors(self, signature: Floats) -> Floats:
        """[template, shift]: the mean squared error against `np.roll(template, shift)`."""
        # For signatures this short, one matrix product is several times quicker than an FFT.
        overlaps = self._templates @ (2 * signature).take(self._rotations)
        errors: Floats = (self._energies + signature @ signature - overlaps) / len(signature)
        return errors
