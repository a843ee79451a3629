"""Measure the shape library against the talks. docs/shapes.md describes the data and holds the results."""

from pathlib import Path

import click
import cv2
from shape_protocols import classes, models
from shape_protocols.common import Setup

PARTS = {
    "exact": models.exact,
    "occluded": models.occluded,
    "plot": models.descriptor_counts,
    "classes": classes.silhouettes,
    "fasteners": classes.fasteners,
    "digits": classes.digits,
    "respirograms": classes.respirograms,
}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seed", default=2027, show_default=True)
@click.option("--queries", default=20, show_default=True, help="For each model and condition.")
def main(data: Path, parts: tuple[str, ...], seed: int, queries: int) -> None:
    """Run the named parts, or all, on the data sets in the folder DATA."""
    cv2.setNumThreads(1)
    for part in parts or PARTS:
        PARTS[part](Setup(data, seed, queries))
        print()


if __name__ == "__main__":
    main()
