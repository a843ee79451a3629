"""`gesture-solitaire shapes`: the hand recogniser's methods, for any shape."""

import json
import sys
from collections import Counter
from pathlib import Path

import click

from gesture_solitaire.cli import _options
from gesture_solitaire.errors import UserError
lazy from gesture_solitaire.progress import progress, warn
lazy from gesture_solitaire.shapes.gallery import Gallery, read_gallery, read_shapes
lazy from gesture_solitaire.shapes.methods import Recogniser
lazy from gesture_solitaire.shapes.weights import (
    has_examples,
    read_weights,
    tune_on_copies,
    tune_on_examples,
    write_weights,
)
lazy from gesture_solitaire.storage import check_writable

WIDEST_MATRIX = 20
"""With more labels than this a grid would not fit a terminal, so only its filled cells are listed."""

gallery_argument = click.argument(
    "folder", metavar="GALLERY", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
method_option = click.option(
    "--method",
    type=click.Choice(["context", "partial", "fourier", "vote", "pooled"]),
    help="context (the default) finds the kind of thing; partial, one particular thing that is partly "
    "hidden; fourier is the quickest; vote and pooled suit digits and other shapes with a right way up.",
)
weights_option = click.option(
    "--weights",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file from `shapes tune`. Implies --method fourier.",
)


@click.group("shapes")
def command() -> None:
    """Recognise any shape from a gallery of examples.

    A GALLERY is a folder with a subfolder of pictures for each label. Each picture shows one object, on a
    plain or transparent ground.
    """


@command.command()
@gallery_argument
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True, type=click.Path(readable=False))
@method_option
@weights_option
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object on each line.")
def classify(
    folder: Path, images: tuple[str, ...], method: str | None, weights: Path | None, as_json: bool
) -> None:
    """Name the shape in each picture."""
    _, recogniser = _prepare(folder, method, weights)
    failed = False
    # On a terminal the lines themselves show the progress.
    names = images if sys.stdout.isatty() else progress(images, "Classifying")
    for name, shape in zip(names, read_shapes([Path(image) for image in images]), strict=True):
        if isinstance(shape, UserError):
            failed = True
            warn(f"Error: {shape}")
            if as_json:
                click.echo(json.dumps({"file": name, "label": None, "error": str(shape)}))
            continue
        label, distance = recogniser.name(shape)
        record = {"file": name, "label": label, "distance": round(distance, 4)}
        click.echo(json.dumps(record) if as_json else f"{name}\t{label}")
    if failed:
        sys.exit(1)


@command.command()
@gallery_argument
@method_option
@weights_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def evaluate(folder: Path, method: str | None, weights: Path | None, as_json: bool) -> None:
    """Give leave-one-out accuracy and a confusion matrix."""
    gallery, recogniser = _prepare(folder, method, weights)
    sizes = Counter(gallery.labels)
    if max(sizes.values()) < 2:
        raise UserError(f"{folder} has one picture for each label, so none can be left out.")
    if alone := [label for label, size in sizes.items() if size == 1]:
        warn(f"These labels have one picture, which is bound to count as wrong: {', '.join(alone)}.")
    if weights:
        warn("If the weights were learned from this gallery, these figures flatter them.")

    confusion: dict[str, Counter[str]] = {label: Counter() for label in sizes}
    mistakes = []
    for index, shape in enumerate(progress(gallery.shapes, "Testing")):
        label, found = gallery.labels[index], recogniser.name(shape, without=index)[0]
        confusion[label][found] += 1
        if found != label:
            mistakes.append({"file": str(gallery.files[index]), "label": label, "taken_for": found})
    total = sizes.total()
    right = total - len(mistakes)
    if as_json:
        figures = {"accuracy": right / total, "right": right, "total": total}
        click.echo(json.dumps({**figures, "confusion": confusion, "mistakes": mistakes}))
        return
    click.echo("\n".join(_matrix(confusion) if len(sizes) <= WIDEST_MATRIX else _filled_cells(confusion)))
    click.echo(f"\nLeave-one-out accuracy: {right / total:.1%} ({right} of {total})")


@command.command()
@gallery_argument
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    default="shape-weights.json",
    show_default=True,
    help="Where to save the weights.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, help="The same seed gives the same weights.")
@_options.force
def tune(folder: Path, output: Path, seed: int, force: bool) -> None:
    """Learn Fourier descriptors' weights by particle swarm."""
    if output.exists():
        check_writable(output, force)
    gallery = read_gallery(folder, warn)
    if len(set(gallery.labels)) < 2:
        raise UserError(f"{folder} has only one label, so there is nothing to tell apart.")
    examples = has_examples(gallery.labels)
    learn = tune_on_examples if examples else tune_on_copies
    try:
        tuning = learn(gallery.shapes, gallery.labels, seed)
    except ValueError as error:
        raise UserError(f"{folder} cannot be tuned: {error}.") from error
    write_weights(output, tuning.weights)
    click.echo(
        f"On {tuning.held_out} {'pictures' if examples else 'turned, noisy and cut copies'} that the swarm "
        f"never saw: {tuning.accuracy:.1%} right with its weights, {tuning.plain_accuracy:.1%} without."
    )
    advice = (
        "Give it to classify with --weights."
        if tuning.accuracy >= tuning.plain_accuracy
        else "This gallery does better without it."
    )
    click.echo(f"Saved {output}. {advice}")


def _prepare(folder: Path, method: str | None, weights_file: Path | None) -> tuple[Gallery, Recogniser]:
    method = method or ("fourier" if weights_file else "context")
    if weights_file and method != "fourier":
        raise click.UsageError(f"--weights is for --method fourier, not {method}.")
    weights = read_weights(weights_file) if weights_file else None
    gallery = read_gallery(folder, warn)
    return gallery, Recogniser(gallery.shapes, gallery.labels, method, weights)


def _matrix(confusion: dict[str, Counter[str]]) -> list[str]:
    """Names come last on their lines, so that the columns stay straight in any script."""
    width = max(len(str(row.total())) for row in confusion.values()) + 3
    numbers = [f"#{number}" for number in range(1, len(confusion) + 1)]
    lines = [
        "Rows are true labels, and columns what they were taken for.",
        "".join(f"{n:>{width}}" for n in numbers),
    ]
    for number, (label, row) in zip(numbers, confusion.items(), strict=True):
        lines.append(
            "".join(f"{row[found] or '.':>{width}}" for found in confusion) + f"  {number:>3} {label}"
        )
    return lines


def _filled_cells(confusion: dict[str, Counter[str]]) -> list[str]:
    return ["Each true label, and what it was taken for."] + [
        f"{label}: " + ", ".join(f"{count} {found}" for found, count in row.most_common())
        for label, row in confusion.items()
    ]
