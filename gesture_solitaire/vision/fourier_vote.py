"""Fourier descriptors of the hand's outline: a fourth opinion, for when the three signatures disagree."""

from collections.abc import Sequence

import numpy as np

from gesture_solitaire.images import Floats
from gesture_solitaire.shapes import fourier
from gesture_solitaire.shapes.outline import outlines
from gesture_solitaire.shapes.swarm import fit_weights
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.regions import grown
from gesture_solitaire.vision.silhouette import Silhouette

COUNT = fourier.COUNT
SURE_RATIO = 0.8
"""It speaks only when one posture's nearest template is this much nearer than the other's."""

Example = tuple[Posture, Floats]


def descriptors(silhouette: Silhouette) -> Floats:
    """Of the hand with webbed fingers: the way round spread ones is so long that it drowns the shape."""
    return fourier.descriptors(outlines(grown(silhouette.hand, 1))[0])


class FourierVoter:
    def __init__(self, templates: Sequence[Example], weights: Floats | None = None) -> None:
        self._postures = [posture for posture, _ in templates]
        self._models = np.array([described for _, described in templates])
        self._weights = weights

    def vote(self, described: Floats, sure_ratio: float = SURE_RATIO) -> Posture | None:
        distances = fourier.euclidean(described, self._models, self._weights)
        nearest = self._postures[int(distances.argmin())]
        rivals = distances[[posture != nearest for posture in self._postures]]
        return nearest if distances.min() <= sure_ratio * rivals.min(initial=np.inf) else None

    def learn_weights(self, samples: Sequence[Example]) -> Floats:
        """By particle swarm, to bring these samples nearest to templates of their own posture."""
        right = np.array([[posture == known for known in self._postures] for posture, _ in samples])
        return fit_weights(np.array([described for _, described in samples]), self._models, right, ~right)
