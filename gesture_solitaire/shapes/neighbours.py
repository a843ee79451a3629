"""Naming a sample after the labelled samples that lie near it."""

from collections.abc import Sequence

import numpy as np

from gesture_solitaire.images import Floats
from gesture_solitaire.shapes.fourier import TINY, euclidean
from gesture_solitaire.shapes.voting import Label, majority

NEIGHBOURHOOD = 30
RIDGE = 0.03


def nearest(distances: Floats, labels: Sequence[Label]) -> Label:
    """The label at the least distance; `distances` has an entry for each label."""
    return labels[int(distances.argmin())]


def k_nearest(distances: Floats, labels: Sequence[Label], k: int) -> Label:
    """The commonest label among the `k` nearest. In a tie the nearer one wins."""
    return majority([labels[int(index)] for index in distances.argsort(kind="stable")[:k]])


def nearest_centroid(sample: Floats, samples: Floats, labels: Sequence[Label]) -> Label:
    """The label whose rows of `samples` have their mean nearest to `sample`."""
    classes = list(dict.fromkeys(labels))
    centroids = np.array([samples[[label == name for label in labels]].mean(axis=0) for name in classes])
    return nearest(np.linalg.norm(centroids - sample, axis=1), classes)


def shares(sample: Floats, samples: Floats, without: int | None = None) -> tuple[Floats, Floats]:
    """The rows nearest to `sample`, other than row `without`, and how much say each should have.

    This is kernel ridge regression on those rows alone. Unlike a count of heads, it lets near copies of
    one another share a single say, and it needs no training.
    """
    order = euclidean(sample, samples).argsort()[: NEIGHBOURHOOD + 1]
    near = order[order != without][:NEIGHBOURHOOD]
    offsets = (samples[near] - sample).astype(np.float64)
    products = offsets @ offsets.T
    to_sample = products.diagonal()
    between = to_sample + to_sample[:, None] - 2 * products
    width = 2 * to_sample.mean() + TINY
    return near, np.linalg.solve(
        np.exp(-between / width) + RIDGE * np.eye(len(near)), np.exp(-to_sample / width)
    )
