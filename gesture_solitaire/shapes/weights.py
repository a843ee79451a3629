"""A gallery's descriptor weights: learning them, and their file."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gesture_solitaire.images import Floats
from gesture_solitaire.progress import progress
from gesture_solitaire.shapes.distortion import Distortion, on_canvas
from gesture_solitaire.shapes.features import descriptors
from gesture_solitaire.shapes.fourier import COUNT
from gesture_solitaire.shapes.silhouette import BlankPictureError, Shape, largest_object
from gesture_solitaire.shapes.swarm import FittedWeights, fit_weights, learn_weights, score_weights
from gesture_solitaire.storage import read_document, write_document

VERSION = 1
# Cut copies are the hard ones, so they are the most.
LESSONS = (Distortion(), Distortion(noise=0.1), *[Distortion(cut=0.2)] * 3)
COPIES_PER_MODEL = 30
MAX_COPIES = 3000


@dataclass(frozen=True)
class WeightsFile:
    weights: list[float]

    def __post_init__(self) -> None:
        if len(self.weights) != COUNT:
            raise ValueError(f"it has {len(self.weights)} weights, and needs {COUNT}")
        if not all(0 <= weight < math.inf for weight in self.weights) or not any(self.weights):
            raise ValueError("weights must be finite, none below zero and some above")


def read_weights(path: Path) -> Floats:
    weights = read_document(path, WeightsFile, VERSION).weights
    return np.array([weight / max(weights) for weight in weights])


def write_weights(path: Path, weights: Floats) -> None:
    write_document(path, WeightsFile(weights.round(4).tolist()), VERSION)


def has_examples(labels: Sequence[str]) -> bool:
    """Whether most labels have pictures enough both to learn from and to hold one out."""
    return bool(np.median(list(Counter(labels).values())) >= 3)


def tune_on_examples(models: Sequence[Shape], labels: Sequence[str], seed: int = 0) -> FittedWeights:
    samples = np.array([descriptors(model) for model in progress(models, "Describing")])
    return learn_weights(samples, labels, seed=seed)


def tune_on_copies(models: Sequence[Shape], labels: Sequence[str], seed: int = 0) -> FittedWeights:
    """The talk's way: learn from turned, noisy and cut copies of the models, and score on further ones."""
    random = np.random.default_rng(seed)
    count = min(COPIES_PER_MODEL * len(models), MAX_COPIES)
    copies, sources = [], []
    for source in progress(
        random.permutation(COPIES_PER_MODEL * len(models))[:count] % len(models), "Copying"
    ):
        lesson = LESSONS[random.integers(len(LESSONS))]
        try:
            copies.append(descriptors(largest_object(lesson.apply(on_canvas(models[source].mask), random))))
        except BlankPictureError:  # a thin shape can vanish when it shrinks
            continue
        sources.append(source)
    if len(copies) < count / 2:
        raise ValueError("its shapes are too thin to copy")
    known = np.array([descriptors(model) for model in progress(models, "Describing")])
    classes = np.unique(labels, return_inverse=True)[1]
    queries, right = np.array(copies), classes[sources, None] == classes
    cut = len(queries) // 5
    weights = fit_weights(queries[cut:], known, right[cut:], ~right[cut:], seed=seed)
    return score_weights(weights, queries[:cut], known, right[:cut])
