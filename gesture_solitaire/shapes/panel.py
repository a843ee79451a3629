"""Parker's remedy for imperfect classifiers: ask five, each with its own feature, and let them vote."""

from collections.abc import Callable, Sequence

import numpy as np

from gesture_solitaire.images import Floats
from gesture_solitaire.shapes import features, upright
from gesture_solitaire.shapes.neighbours import shares
from gesture_solitaire.shapes.progress import progress
from gesture_solitaire.shapes.silhouette import Shape
from gesture_solitaire.shapes.voting import sum_rule

Describe = Callable[[Shape], dict[str, Floats]]
LEAST_SCORE = 0.001
"""Above zero, so that under the product rule no voter has a veto."""
TRIALS = 200


def any_way_up(shape: Shape) -> dict[str, Floats]:
    voters = features.descriptors, features.scalars, features.moments, features.signature, features.circles
    return {voter.__name__: voter(shape) for voter in voters}


def right_way_up(shape: Shape) -> dict[str, Floats]:
    square = upright.straighten(shape.mask)
    voters = (
        upright.slope_histograms,
        upright.template,
        upright.convex_deficiencies,
        upright.profiles,
        upright.outline_measures,
    )
    return {voter.__name__: voter(square) for voter in voters}


class Panel:
    """Classes are numbered from 0."""

    def __init__(self, models: Sequence[Shape], classes: Floats, describe: Describe) -> None:
        described = [describe(model) for model in progress(models, "Describing")]
        self.tables = {
            name: np.array([each[name] for each in described], np.float32) for name in described[0]
        }
        self._classes = classes
        self._describe = describe

    def scores(self, shape: Shape, without: int | None = None) -> Floats:
        """[voter, class], from 0 to 1, for any of the voting rules."""
        rows = []
        for name, sample in self._describe(shape).items():
            near, weights = shares(sample.astype(np.float32), self.tables[name], without)
            rows.append(np.bincount(self._classes[near], weights, self._classes.max() + 1))
        return np.clip(rows, LEAST_SCORE, 1)

    def distances(self, shape: Shape, without: int | None = None) -> Floats:
        """For each model, the share of the vote that its class lacks, by the sum rule."""
        scores = self.scores(shape, without)
        return np.asarray(1 - sum_rule(scores)[self._classes] / len(scores))


def best_panel(models: Sequence[Shape], labels: Sequence[str]) -> Panel:
    """The upright panel only where the models show that it is needed, as it cannot know a turned shape."""
    classes = np.unique(labels, return_inverse=True)[1]
    trials = np.flatnonzero(np.bincount(classes)[classes] > 1)
    trials = trials[:: len(trials) // TRIALS + 1]

    def mistakes(panel: Panel) -> int:
        return sum(classes[panel.distances(models[i], i).argmin()] != classes[i] for i in trials.tolist())

    turning = Panel(models, classes, any_way_up)
    allowed = (mistakes(turning) - 2) / 2
    if allowed <= 0:
        return turning
    standing = Panel(models, classes, right_way_up)
    return standing if mistakes(standing) < allowed else turning
