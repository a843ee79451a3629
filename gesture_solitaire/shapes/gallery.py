"""Shapes from picture files, and galleries: folders with a subfolder of pictures for each label."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import cv2

from gesture_solitaire.errors import UserError
from gesture_solitaire.images import JPEG_SUFFIXES, PICTURE_SUFFIXES, read_image, stated_size
from gesture_solitaire.limits import MAX_GALLERY_FILES
from gesture_solitaire.progress import progress
from gesture_solitaire.shapes.silhouette import BlankPictureError, Shape, find_shape

READERS = 4
STRAYS_NAMED = 5
LARGE_PIXELS = 16_000_000
_one_large_picture = threading.Lock()
"""Pictures are read side by side, but large ones in turn: one alone can take 0.7 GB."""


@dataclass(frozen=True)
class Gallery:
    shapes: list[Shape]
    labels: list[str]
    """One for each shape."""
    files: list[Path]


def read_shape(path: Path) -> Shape:
    # Only IMREAD_UNCHANGED keeps transparency, but it ignores which way up a camera was held.
    flags = cv2.IMREAD_ANYCOLOR if path.suffix.lower() in JPEG_SUFFIXES else cv2.IMREAD_UNCHANGED
    try:
        with nullcontext() if _is_small(path) else _one_large_picture:
            return find_shape(read_image(path, flags))
    except BlankPictureError as error:
        raise UserError(f"{path} is blank: no object stands out from its ground.") from error


def read_shapes(paths: Sequence[Path]) -> Iterator[Shape | UserError]:
    """Each picture's shape, in order, or what is wrong with it."""

    def attempt(path: Path) -> Shape | UserError:
        try:
            return read_shape(path)
        except UserError as error:
            return error

    readers = ThreadPoolExecutor(READERS)
    try:
        yield from readers.map(attempt, paths)
    finally:
        readers.shutdown(cancel_futures=True)


def read_gallery(folder: Path, warn: Callable[[str], None]) -> Gallery:
    """Whatever is not a usable picture is passed over, with a sentence to `warn`."""
    files = list(islice(_walk(folder), MAX_GALLERY_FILES + 1))
    if len(files) > MAX_GALLERY_FILES:
        raise UserError(f"{folder} is too large for a gallery: the limit is {MAX_GALLERY_FILES:,} files.")
    pictures: list[Path] = []
    strays: list[Path] = []
    for path in files:
        labelled = path.parent != folder and path.suffix.lower() in PICTURE_SUFFIXES
        (pictures if labelled and not _hidden(path) and path.is_file() else strays).append(path)
    if not pictures:
        raise UserError(f"{folder} is not a gallery: it needs a subfolder of pictures for each label.")
    for path in strays[:STRAYS_NAMED]:
        warn(f"Passed over: {path} is not a picture in a label's folder.")
    if len(strays) > STRAYS_NAMED:
        warn(f"Passed over: {len(strays) - STRAYS_NAMED} more like those.")

    gallery = Gallery([], [], [])
    for path, shape in zip(progress(pictures, "Reading"), read_shapes(pictures), strict=True):
        if isinstance(shape, UserError):
            warn(f"Passed over: {shape}")
            continue
        gallery.shapes.append(shape)
        gallery.labels.append(path.relative_to(folder).parts[0])
        gallery.files.append(path)
    if not gallery.shapes:
        raise UserError(f"None of the pictures in {folder} can be used.")
    return gallery


def _is_small(path: Path) -> bool:
    """False where the header does not say."""
    with suppress(OSError), path.open("rb") as file:
        if size := stated_size(file.read(2**18)):
            return size[0] * size[1] < LARGE_PIXELS
    return False


def _walk(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Every file under a folder, in order. Hidden folders, and links that lead back up, count as files."""
    above = (*above, folder.resolve())
    for path in sorted(folder.iterdir()):
        if path.is_dir() and not _hidden(path) and path.resolve() not in above:
            yield from _walk(path, above)
        else:
            yield path


def _hidden(path: Path) -> bool:
    return path.name.startswith(".") or path.name == "__MACOSX"
