"""What the experiments share."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gesture_solitaire.shapes.gallery import Gallery, read_gallery


@dataclass(frozen=True)
class Setup:
    data: Path
    seed: int
    queries: int
    """For each model and condition."""

    def gallery(self, name: str) -> Gallery:
        return read_gallery(self.data / name, lambda sentence: print(sentence, file=sys.stderr))


def percent(found: Iterable[object], truth: Iterable[object]) -> str:
    return f"{100 * np.mean([a == b for a, b in zip(found, truth, strict=True)]):.1f}"


def row(name: str, cells: Sequence[object]) -> None:
    print(f"{name:<44}" + "".join(f"{cell!s:>11}" for cell in cells), flush=True)
