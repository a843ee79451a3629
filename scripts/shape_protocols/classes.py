"""Recognising the kind of thing: silhouettes, and Parker's fasteners, digits and respirograms."""

import cv2
import numpy as np

from gesture_solitaire.images import Floats, read_image
from gesture_solitaire.shapes import features, neighbours
from gesture_solitaire.shapes.fourier import euclidean
from gesture_solitaire.shapes.methods import Recogniser
from gesture_solitaire.shapes.panel import VotingPanel, right_way_up
from gesture_solitaire.shapes.silhouette import Shape, find_shape
from gesture_solitaire.shapes.voting import RULES
from shape_protocols.common import Setup, percent, row
from shape_protocols.models import match_shapes
from shape_protocols.respirograms import respirogram

Labelled = list[tuple[Shape, str]]


def silhouettes(setup: Setup) -> None:
    names = ("mpeg7", "kimia99", "fasteners")
    galleries = [setup.gallery(name) for name in names]
    row("Leave-one-out, %", names)
    cells = []
    for each in galleries:
        distances = np.array([match_shapes(shape, each.shapes) for shape in each.shapes])
        np.fill_diagonal(distances, np.inf)
        cells.append(percent((neighbours.nearest(line, each.labels) for line in distances), each.labels))
    row("cv2.matchShapes", cells)
    for method in ("fourier", "vote", "pooled", "partial", "context"):
        cells = []
        for each in galleries:
            recogniser = Recogniser(each.shapes, each.labels, method)
            cells.append(
                percent((recogniser.name(s, index)[0] for index, s in enumerate(each.shapes)), each.labels)
            )
        row(method, cells)


def fasteners(setup: Setup) -> None:
    gallery = setup.gallery("fasteners")
    samples = np.array([features.scalars(shape) for shape in gallery.shapes])
    right = np.zeros(3, int)
    for index, (sample, label) in enumerate(zip(samples, gallery.labels, strict=True)):
        others, labels = np.delete(samples, index, axis=0), np.delete(gallery.labels, index).tolist()
        distances = euclidean(sample, others)
        found = (
            neighbours.nearest(distances, labels),
            neighbours.k_nearest(distances, labels, 5),
            neighbours.nearest_centroid(sample, others, labels),
        )
        right += np.array(found) == label
    row("Fasteners by scalars, leave-one-out", ["nearest", "5 nearest", "centroid"])
    row(f"Right, of {len(samples)}", right.tolist())


def digits(setup: Setup) -> None:
    def read(*parts: str) -> Labelled:
        strips = [path for part in parts for path in sorted(setup.data.glob(f"optdigits/*/{part}.png"))]
        return [
            (find_shape(bitmap), path.parent.name)
            for path in strips
            for bitmap in read_image(path, cv2.IMREAD_GRAYSCALE).reshape(-1, 32, 32)
        ]

    _vote("Digits", read("train", "valid"), read("test"))


def respirograms(setup: Setup) -> None:
    """Learn from as many curves as Parker had."""
    random = np.random.default_rng(setup.seed)
    curves = [
        (find_shape(picture), label) for picture, label in (respirogram(random) for _ in range(134 + 2000))
    ]
    _vote("Simulated respirograms", curves[:134], curves[134:])


def _vote(title: str, known: Labelled, tests: Labelled) -> None:
    models, labels = zip(*known, strict=True)
    shapes, truth = zip(*tests, strict=True)
    names, classes = np.unique(labels, return_inverse=True)
    panel = VotingPanel(models, classes, right_way_up)
    scores = np.stack([panel.scores(shape) for shape in shapes], axis=1)

    def report(name: str, found: Floats) -> None:
        row(name, [percent(found, truth), int((found != np.array(truth)).sum())])

    row(f"{title}, {len(tests)}", ["right, %", "wrong"])
    for name, voter in zip(panel.voters, scores, strict=True):
        report(name, names[voter.argmax(axis=1)])
    for name, rule in RULES.items():
        report(f"{name} rule", names[rule(scores).argmax(axis=1)])
    for method in ("vote", "pooled"):
        recogniser = Recogniser(models, labels, method)
        report(f"--method {method}", np.array([recogniser.name(shape)[0] for shape in shapes]))
    report("cv2.matchShapes", np.array([labels[match_shapes(shape, models).argmin()] for shape in shapes]))
