"""Particle swarm optimisation, and the descriptor weights that it learns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gesture_solitaire.images import Floats
from gesture_solitaire.shapes.fourier import TINY, euclidean

# Clerc and Kennedy's constriction values, with which a swarm settles without a speed limit.
INERTIA = 0.7298
PULL = 1.49618

WEIGHT_RANGE = 30.0
"""The heaviest weight is at most this many times the lightest."""
RIVALS = 24
"""A query is only ever decided among the few nearest models of its own label and of the others."""
MAX_QUERIES = 2500
SOFTNESS = 0.12
"""The log ratio of squared distances over which a hit fades into a miss."""
CAUTION = 120
"""The cost of unequal weights, counted in misses, so that a few samples cannot teach too much."""


@dataclass(frozen=True)
class FittedWeights:
    weights: Floats
    """For `fourier.euclidean`; the heaviest is 1."""
    accuracy: float
    """The share of held-out samples whose nearest neighbour has their label, with these weights."""
    plain_accuracy: float
    """The same with equal weights."""
    held_out: int
    """How many samples were kept from the swarm, to be scored."""


def minimise(
    cost: Callable[[Floats], Floats], dimensions: int, *, seed: int = 0, particles: int = 30, steps: int = 200
) -> Floats:
    """The best point found in the unit cube. `cost` scores a whole (particles, dimensions) swarm at once."""
    random = np.random.default_rng(seed)
    positions = random.random((particles, dimensions))
    positions[0] = 0.5  # so that the answer is never worse than the centre
    velocities = (random.random(positions.shape) - positions) / 2
    bests, best_costs = positions.copy(), cost(positions)
    for _ in range(steps):
        own, social = PULL * random.random((2, *positions.shape))
        leader = bests[best_costs.argmin()]
        velocities = INERTIA * velocities + own * (bests - positions) + social * (leader - positions)
        positions = np.clip(positions + velocities, 0, 1)
        costs = cost(positions)
        better = costs < best_costs
        bests[better], best_costs[better] = positions[better], costs[better]
    return np.asarray(bests[best_costs.argmin()])


def fit_weights(queries: Floats, models: Floats, right: Floats, wrong: Floats, *, seed: int = 0) -> Floats:
    """Weights that bring each query nearer to a right model than to any wrong one.

    `right` and `wrong` are boolean (queries, models), and each query needs one of both. The talk's objective
    is hits less a small multiple of distance; a hit that fades with the margin does the work of both terms.
    """
    plain = np.array([euclidean(query, models) for query in queries])

    def rivals(allowed: Floats) -> Floats:
        order = np.where(allowed, plain, np.inf).argsort(axis=1)[:, : min(RIVALS, allowed.sum(axis=1).max())]
        order = np.where(np.take_along_axis(allowed, order, axis=1), order, order[:, :1])
        return np.asarray((models[order.T] - queries) ** 2, np.float32)

    to_right, to_wrong = rivals(right), rivals(wrong)

    def cost(positions: Floats) -> Floats:
        squares = (WEIGHT_RANGE ** (2 * positions.T)).astype(np.float32)
        near_right, near_wrong = ((gaps @ squares).min(axis=0) + TINY for gaps in (to_right, to_wrong))
        misses = (1 + np.tanh(np.log(near_right / near_wrong) / (2 * SOFTNESS))) / 2
        return np.asarray(misses.sum(axis=0) + CAUTION * positions.var(axis=1))

    best = minimise(cost, models.shape[1], seed=seed)
    return np.asarray(WEIGHT_RANGE ** (best - best.max()))


def score_weights(weights: Floats, queries: Floats, models: Floats, right: Floats) -> FittedWeights:
    """How the weights do on queries that they were not fitted to; `right` is as for `fit_weights`."""

    def accuracy(weights: Floats | None) -> float:
        found = [euclidean(query, models, weights).argmin() for query in queries]
        return float(right[np.arange(len(queries)), found].mean())

    return FittedWeights(weights, accuracy(weights), accuracy(None), len(queries))


def learn_weights[Label](
    samples: Floats, labels: Sequence[Label], *, seed: int = 0, held_out: Floats | None = None
) -> FittedWeights:
    """Learn from some rows of `samples`, and score on the others.

    A random third of each label is held out, unless the boolean `held_out` says which rows are. Say so where
    samples are near copies, such as neighbouring frames of a film. Raises ValueError if they are too few.
    """
    random = np.random.default_rng(seed)
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    classes = np.array([numbers[label] for label in labels])
    if held_out is None:
        held_out = np.zeros(len(classes), bool)
        for name in np.unique(classes):
            held_out[random.permutation(np.flatnonzero(classes == name))[2::3]] = True
    models, known = samples[~held_out], classes[~held_out]
    chosen = random.permutation(np.flatnonzero(np.bincount(known)[known] > 1))[:MAX_QUERIES]
    if len(set(known)) < 2 or not chosen.size or not held_out.any():
        raise ValueError("learning weights takes two labels, and three samples of one of them")
    same = known[chosen, None] == known
    itself = chosen[:, None] == np.arange(len(known))
    weights = fit_weights(models[chosen], models, same & ~itself, ~same, seed=seed)
    return score_weights(weights, samples[held_out], models, classes[held_out, None] == known)
