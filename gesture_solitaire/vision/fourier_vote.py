"""Fourier descriptors of the hand's outline: a fourth opinion, for when the three signatures disagree."""

from collections.abc import Sequence

import numpy as np

from gesture_solitaire.images import Floats
from gesture_solitaire.shapes import fourier
from gesture_solitaire.shapes.outline import outlines
from gesture_solitaire.shapes.swarm import fit_weights
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.silhouette import Silhouette

COUNT = 12
"""Finer descriptors than these are mostly the mask's noise."""

Example = tuple[Posture, Floats]


def descriptors(silhouette: Silhouette) -> Floats:
    return fourier.descriptors(outlines(silhouette.hand)[0], COUNT)


class FourierVoter:
    def __init__(self, templates: Sequence[Example], weights: Floats | None = None) -> None:
        self._postures = [posture for posture, _ in templates]
        self._models = np.array([described for _, described in templates])
        self._weights = weights

    def vote(self, described: Floats) -> Posture:
        return self._postures[int(fourier.euclidean(described, self._models, self._weights).argmin())]

    def learn_weights(self, samples: Sequence[Example]) -> Floats:
        """By particle swarm: the weights that bring these samples nearest to templates of their own posture."""
        right = np.array([[posture == known for known in self._postures] for posture, _ in samples])
        return fit_weights(np.array([described for _, described in samples]), self._models, right, ~right)
