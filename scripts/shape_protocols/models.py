"""Sarfraz and Al-Awami's experiment: find the exact model behind a turned, noisy or cut copy."""

import time
from pathlib import Path

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask, read_image
from gesture_solitaire.shapes import fourier
from gesture_solitaire.shapes.distortion import Distortion, on_canvas
from gesture_solitaire.shapes.methods import Recogniser
from gesture_solitaire.shapes.outline import soften
from gesture_solitaire.shapes.silhouette import Shape, find_shape
from gesture_solitaire.shapes.weights import tune_on_copies
from shape_protocols.common import Setup, percent, row

CONDITIONS = {"X": Distortion(), "N": Distortion(noise=0.1)} | {
    f"O{cut}": Distortion(cut=cut / 100) for cut in (10, 20, 30, 50)
}
TALK_COUNTS = (4, 6, 8, 11, 22, 29, 40)
TALK_EUCLIDEAN = {
    "X": (71.67, 83.33, 90, 93.33, 93.33, 95, 95),
    "N": (75, 93.75, 93.75, 93.75, 93.75, 93.75, 93.75),
    "O20": (5, 8.33, 18.33, 20, 23.33, 23.33, 23.33),
}
TALK_PERCENTAGE_COUNTS = (4, 6, 9, 16, 22, 29, 40)
TALK_PERCENTAGE = {
    "X": (70, 80, 86.67, 75, 68.33, 68.33, 62.25),
    "N": (87.5, 81.25, 81.25, 81.25, 81.25, 81.25, 81.25),
    "O20": (8.33, 11.67, 13.33, 8.33, 6.67, 11.67, 11.33),
}
PLOT = Path(__file__).parents[2] / "docs" / "shapes-descriptors.png"


def model_masks(setup: Setup) -> list[Mask]:
    """Shape 1 of every MPEG-7 class, and shape 11 of the first 30."""
    classes = sorted((setup.data / "mpeg7").iterdir(), key=lambda folder: folder.name)
    wanted = [(folder, 1) for folder in classes] + [(folder, 11) for folder in classes[:30]]
    files = [
        path
        for folder, number in wanted
        for path in folder.iterdir()
        if int(path.stem.rpartition("-")[2]) == number
    ]
    return [on_canvas(read_image(path, cv2.IMREAD_GRAYSCALE)) for path in files]


def queries(setup: Setup, masks: list[Mask], condition: str) -> list[Shape]:
    """Each condition has a random stream of its own, which the swarm does not share."""
    random = np.random.default_rng([setup.seed, 1 + list(CONDITIONS).index(condition)])
    return [find_shape(CONDITIONS[condition].apply(mask, random)) for mask in masks * setup.queries]


def exact(setup: Setup) -> None:
    masks = model_masks(setup)
    models, labels = [find_shape(mask) for mask in masks], [str(index) for index in range(len(masks))]
    tests = [queries(setup, masks, condition) for condition in CONDITIONS]
    weights = tune_on_copies(models, labels, setup.seed).weights
    recognisers = {
        "fourier": Recogniser(models, labels, "fourier"),
        "fourier, swarm weights": Recogniser(models, labels, "fourier", weights),
        **{method: Recogniser(models, labels, method) for method in ("context", "vote", "partial")},
    }
    namers = {"cv2.matchShapes": lambda shape: labels[match_shapes(shape, models).argmin()]}
    namers |= {name: lambda shape, each=each: each.name(shape)[0] for name, each in recognisers.items()}
    row(f"Right, % of {len(tests[0])}", [*CONDITIONS, "CPU ms"])
    for name, namer in namers.items():
        start = time.process_time()
        scores = [percent(map(namer, shapes), labels * setup.queries) for shapes in tests]
        row(name, [*scores, f"{1000 * (time.process_time() - start) / sum(map(len, tests)):.1f}"])


def match_shapes(shape: Shape, models: list[Shape]) -> Floats:
    return np.array(
        [cv2.matchShapes(shape.outline, model.outline, cv2.CONTOURS_MATCH_I1, 0) for model in models]
    )


def occluded(setup: Setup) -> None:
    gallery = setup.gallery("kimia_occluded")
    pictures = list(zip(gallery.shapes, gallery.labels, gallery.files, strict=True))
    models, labels = zip(
        *((shape, label) for shape, label, file in pictures if file.stem == label), strict=True
    )
    tests = [(shape, label) for shape, label, file in pictures if file.stem != label]
    row("kimia_occluded", [f"of {len(tests)}"])
    row(
        "cv2.matchShapes",
        [sum(labels[match_shapes(shape, models).argmin()] == label for shape, label in tests)],
    )
    for method in ("fourier", "context", "vote", "partial"):
        recogniser = Recogniser(models, labels, method)
        row(method, [sum(recogniser.name(shape)[0] == label for shape, label in tests)])


def descriptor_counts(setup: Setup) -> None:
    """Accuracy against the number of descriptors, beside the talk's tables."""
    from matplotlib.figure import Figure

    def describe(shapes: list[Shape]) -> Floats:
        return np.array([fourier.descriptors(soften(shape.outline), max(TALK_COUNTS)) for shape in shapes])

    masks = model_masks(setup)
    models = describe([find_shape(mask) for mask in masks])
    tests = {condition: describe(queries(setup, masks, condition)) for condition in TALK_EUCLIDEAN}
    truth = np.tile(np.arange(len(masks)), setup.queries)
    counts = np.arange(1, max(TALK_COUNTS) + 1)
    figure = Figure((9, 3.6), layout="constrained")
    measures = (
        ("Euclidean distance", fourier.euclidean, TALK_COUNTS, TALK_EUCLIDEAN),
        ("Percentage error", fourier.percentage_error, TALK_PERCENTAGE_COUNTS, TALK_PERCENTAGE),
    )
    for axes, (title, distance, talk_counts, talk) in zip(
        figure.subplots(1, 2, sharey=True), measures, strict=True
    ):
        row(f"{title}: descriptors", talk_counts)
        for condition, samples in tests.items():
            found = np.array([distance(samples[:, None, :n], models[:, :n]).argmin(axis=1) for n in counts])
            right = 100 * (found == truth).mean(axis=1)
            row(condition, [f"{right[count - 1]:.1f}" for count in talk_counts])
            (line,) = axes.plot(counts, right, label=condition)
            axes.plot(
                talk_counts,
                talk[condition],
                "o:",
                color=line.get_color(),
                markersize=4,
                label=f"{condition}, the talk",
            )
        axes.set(title=title, xlabel="Descriptors", ylim=(0, 102))
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("Right, %")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(PLOT, dpi=110, metadata={"Software": None})
