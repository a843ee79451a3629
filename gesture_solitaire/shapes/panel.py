"""Parker's remedy for imperfect classifiers: ask five, each with its own feature, and let them vote."""

from collections.abc import Callable, Sequence

import numpy as np

from gesture_solitaire.images import Floats
from gesture_solitaire.progress import progress
from gesture_solitaire.shapes import features, upright
from gesture_solitaire.shapes.fourier import TINY
from gesture_solitaire.shapes.ridge import KernelRidge, local_scores
from gesture_solitaire.shapes.silhouette import Shape
from gesture_solitaire.shapes.voting import sum_rule

type Describe = Callable[[Shape], dict[str, Floats]]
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


class VotingPanel:
    """One voter for each feature that `describe` gives. Classes are numbered from 0."""

    def __init__(self, models: Sequence[Shape], classes: Floats, describe: Describe) -> None:
        self.describe = describe
        described = [describe(model) for model in progress(models, "Describing")]
        self.tables = {
            name: np.array([each[name] for each in described], np.float32) for name in described[0]
        }
        """For each voter, [model, feature]."""
        self.classes = classes
        self.members = classes[:, None] == np.arange(classes.max() + 1)
        self.voters = list(self.tables)

    def scores(self, shape: Shape, without: int | None = None) -> Floats:
        """[voter, class], from 0 to 1, for any of the voting rules."""
        seen = self.describe(shape)
        rows = [
            local_scores(seen[name].astype(np.float32), self.tables[name], self.members, without)
            for name in self.voters
        ]
        return np.clip(rows, LEAST_SCORE, 1)

    def distances(self, shape: Shape, without: int | None = None) -> Floats:
        """For each model, the share of the vote that its class lacks, by the sum rule."""
        scores = self.scores(shape, without)
        return np.asarray(1 - sum_rule(scores)[self.classes] / len(scores))


class PooledMatcher:
    """No vote: one kernel ridge regression sees all of a panel's features, of every model."""

    def __init__(self, panel: VotingPanel) -> None:
        self._panel = panel
        self._spreads = {
            name: np.sqrt(table.var(axis=0, dtype=float).sum()) + TINY for name, table in panel.tables.items()
        }
        width = 4 * len(panel.voters)
        self._regression = KernelRidge(self._pooled(panel.tables), panel.members, width, ridge=0.003)

    def distances(self, shape: Shape, without: int | None = None) -> Floats:
        """For each model, how far its class's score falls short of 1."""
        scores = self._regression.scores(self._pooled(self._panel.describe(shape)), without)
        return np.asarray(1 - scores[self._panel.classes])

    def _pooled(self, described: dict[str, Floats]) -> Floats:
        return np.hstack([described[name] / spread for name, spread in self._spreads.items()])


def best_panel(models: Sequence[Shape], labels: Sequence[str]) -> VotingPanel:
    """The upright panel only where the models show that it is needed, as it cannot know a turned shape."""
    classes = np.unique(labels, return_inverse=True)[1]
    trials = np.flatnonzero(np.bincount(classes)[classes] > 1)
    trials = trials[:: len(trials) // TRIALS + 1]

    def mistakes(panel: VotingPanel) -> int:
        return sum(classes[panel.distances(models[i], i).argmin()] != classes[i] for i in trials.tolist())

    turning = VotingPanel(models, classes, any_way_up)
    # It must halve the mistakes, and by more than chance would among a few.
    allowed = (mistakes(turning) - 2) / 2
    if allowed <= 0:
        return turning
    standing = VotingPanel(models, classes, right_way_up)
    return standing if mistakes(standing) < allowed else turning
