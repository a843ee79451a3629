"""Kernel ridge regression: a score for each class, where the nearest neighbour gives only a name.

Unlike a count of neighbours, it lets near copies of one another share a single say.
"""

import numpy as np

from gesture_solitaire.images import Floats
from gesture_solitaire.shapes.fourier import TINY, euclidean

NEIGHBOURHOOD = 30


def class_scores(queries: Floats, samples: Floats, classes: Floats, width: float, ridge: float) -> Floats:
    """[query, class]: near 1 for the right class and near 0 for the others.

    `classes` is [sample, class], true where the sample belongs. Likeness fades over a squared distance of
    `width`, and a greater `ridge` trusts single samples less. The time grows with the cube of the samples.
    """

    def likeness(rows: Floats) -> Floats:
        squares = np.square(rows).sum(axis=1)[:, None] + np.square(samples).sum(axis=1) - 2 * rows @ samples.T
        return np.asarray(np.exp(-squares / width))

    say = np.linalg.solve(likeness(samples) + ridge * np.eye(len(samples)), classes)
    return np.asarray(likeness(queries) @ say)


def local_scores(query: Floats, samples: Floats, classes: Floats, without: int | None = None) -> Floats:
    """One query's scores from its nearest samples alone, other than row `without`. It needs no training."""
    order = euclidean(query, samples).argsort()
    near = order[order != without][:NEIGHBOURHOOD]
    offsets = (samples[near] - query).astype(np.float64)
    width = 2 * np.square(offsets).sum(axis=1).mean() + TINY
    return class_scores(np.zeros_like(offsets[:1]), offsets, classes[near], width, ridge=0.03).ravel()
