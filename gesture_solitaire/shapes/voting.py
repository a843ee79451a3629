"""Ways to combine several classifiers' opinions.

`majority` takes each voter's label. The rules take scores shaped (voters, ..., classes), where higher is
better, and give each class a total; the highest total wins.
"""

from collections.abc import Callable, Sequence

import numpy as np

from gesture_solitaire.images import Floats


def majority[Label](labels: Sequence[Label]) -> Label:
    """The commonest label. In a tie the earlier one wins, so put the most trusted voter first."""
    return max(labels, key=labels.count)


def majority_rule(scores: Floats) -> Floats:
    """How many voters put each class first."""
    return np.asarray((scores == scores.max(axis=-1, keepdims=True)).sum(axis=0))


def borda_rule(scores: Floats) -> Floats:
    """From each voter, a class gets a point for every class that it beats."""
    return np.asarray((scores[..., :, None] > scores[..., None, :]).sum(axis=(0, -1)))


def max_rule(scores: Floats) -> Floats:
    return np.asarray(scores.max(axis=0))


def median_rule(scores: Floats) -> Floats:
    return np.asarray(np.median(scores, axis=0))


def sum_rule(scores: Floats) -> Floats:
    return np.asarray(scores.sum(axis=0))


def product_rule(scores: Floats) -> Floats:
    return np.asarray(scores.prod(axis=0))


RULES: dict[str, Callable[[Floats], Floats]] = {
    "majority": majority_rule,
    "borda": borda_rule,
    "max": max_rule,
    "median": median_rule,
    "sum": sum_rule,
    "product": product_rule,
}
