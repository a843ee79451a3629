"""Kernel ridge regression: a score for each class, where the nearest neighbour gives only a name.

Near copies of one sample count about once, where a count of neighbours would count each.
"""

import numpy as np

from gesture_solitaire.images import Floats
from gesture_solitaire.shapes.fourier import TINY, euclidean

NEIGHBOURHOOD = 30


class KernelRidge:
    """`classes` is [sample, class], true where the sample belongs.

    Likeness fades over a squared distance of `width`, and a greater `ridge` trusts single samples less. The
    time grows with the cube of the samples.
    """

    def __init__(self, samples: Floats, classes: Floats, width: float, ridge: float) -> None:
        self._samples, self._width = samples, width
        self._energies = np.square(samples).sum(axis=1)
        kernel = self._likeness(samples)
        kernel[np.diag_indices_from(kernel)] += ridge
        self._inverse = np.linalg.inv(kernel)
        self._weights = self._inverse @ classes

    def scores(self, query: Floats, without: int | None = None) -> Floats:
        """Near 1 for the right class and 0 for the others, as if sample `without` had never been there."""
        weights = self._weights
        if without is not None:
            column = self._inverse[without]
            weights = weights - np.outer(column / column[without], weights[without])
        return np.asarray(self._likeness(query[None])[0] @ weights)

    def _likeness(self, rows: Floats) -> Floats:
        squares = np.square(rows).sum(axis=1)[:, None] + self._energies - 2 * rows @ self._samples.T
        return np.asarray(np.exp(-squares / self._width))


def local_scores(query: Floats, samples: Floats, classes: Floats, without: int | None = None) -> Floats:
    """One query's scores from its nearest samples alone, other than row `without`. It needs no training."""
    order = euclidean(query, samples).argsort()
    near = order[order != without][:NEIGHBOURHOOD]
    offsets = (samples[near] - query).astype(np.float64)
    width = 2 * np.square(offsets).sum(axis=1).mean() + TINY
    return KernelRidge(offsets, classes[near], width, ridge=0.03).scores(np.zeros_like(query))
