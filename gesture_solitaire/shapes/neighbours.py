"""Naming a sample after the labelled samples that lie near it."""

from collections.abc import Sequence

import numpy as np

from gesture_solitaire.images import Floats
from gesture_solitaire.shapes.voting import majority


def nearest[Label](distances: Floats, labels: Sequence[Label]) -> Label:
    """The label at the least distance; `distances` has an entry for each label."""
    return labels[int(distances.argmin())]


def k_nearest[Label](distances: Floats, labels: Sequence[Label], k: int) -> Label:
    """The commonest label among the `k` nearest. In a tie the nearer one wins."""
    return majority([labels[int(index)] for index in distances.argsort(kind="stable")[:k]])


def nearest_centroid[Label](sample: Floats, samples: Floats, labels: Sequence[Label]) -> Label:
    """The label whose rows of `samples` have their mean nearest to `sample`."""
    classes = list(dict.fromkeys(labels))
    centroids = np.array([samples[[label == name for label in labels]].mean(axis=0) for name in classes])
    return nearest(np.linalg.norm(centroids - sample, axis=1), classes)
