"""The five ways to recognise a shape, behind one interface."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from gesture_solitaire.errors import UserError
from gesture_solitaire.images import Floats
from gesture_solitaire.limits import MAX_POOLED_MODELS
from gesture_solitaire.progress import progress
from gesture_solitaire.shapes.context import ContextMatcher
from gesture_solitaire.shapes.features import descriptors
from gesture_solitaire.shapes.fourier import euclidean
from gesture_solitaire.shapes.neighbours import nearest
from gesture_solitaire.shapes.panel import PooledMatcher, best_panel
from gesture_solitaire.shapes.silhouette import Shape
lazy from gesture_solitaire.shapes.partial import PartialMatcher


class Matcher(Protocol):
    def distances(self, shape: Shape, without: int | None = None) -> Floats:
        """From the shape to each model. Model `without` is ignored, and its own distance means nothing."""


class FourierMatcher:
    def __init__(self, models: Sequence[Shape], weights: Floats | None = None) -> None:
        self._descriptors = np.array([descriptors(model) for model in progress(models, "Describing")])
        self._weights = weights

    def distances(self, shape: Shape, without: int | None = None) -> Floats:
        return euclidean(descriptors(shape), self._descriptors, self._weights)


class Recogniser:
    """Names shapes after labelled models, by `context`, `partial`, `fourier`, `vote` or `pooled`."""

    def __init__(
        self,
        models: Sequence[Shape],
        labels: Sequence[str],
        method: str = "context",
        weights: Floats | None = None,
    ) -> None:
        self._labels = labels
        self._matcher: Matcher
        match method:
            case "context":
                self._matcher = ContextMatcher(models)
            case "partial":
                self._matcher = PartialMatcher(models)
            case "fourier":
                self._matcher = FourierMatcher(models, weights)
            case "vote":
                self._matcher = best_panel(models, labels)
            case "pooled":
                if len(models) > MAX_POOLED_MODELS:
                    raise UserError(
                        f"The pooled method takes at most {MAX_POOLED_MODELS:,} pictures. Use vote."
                    )
                self._matcher = PooledMatcher(best_panel(models, labels))
            case _:
                raise ValueError(f"there is no method called {method!r}")

    def name(self, shape: Shape, without: int | None = None) -> tuple[str, float]:
        """The best label and its distance. `without` leaves one model out, to test the others with it."""
        distances = self._matcher.distances(shape, without)
        if without is not None:
            distances[without] = np.inf
        return nearest(distances, self._labels), max(float(distances.min()), 0.0)
