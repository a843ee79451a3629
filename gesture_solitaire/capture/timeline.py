"""The file beside a recorded video: a line of JSON for its start, each frame or other input, and its end."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import msgspec

from gesture_solitaire.storage import DamagedFileError, Seconds, check_version

VERSION = 2


class Line(msgspec.Struct, tag_field="kind"):
    pass


class StartLine(Line, tag="start"):
    version: int
    header: Any = None


class FrameLine(Line, tag="frame"):
    time_s: Seconds
    offset: Annotated[int, msgspec.Meta(ge=0, le=2**62)]
    size: Annotated[int, msgspec.Meta(gt=0, le=2**28)]
    crc32: Annotated[int, msgspec.Meta(ge=0, lt=2**32)]
    """With `offset` and `size`, of the frame's JPEG bytes in the video file."""


class EntryLine(Line, tag="entry"):
    value: Any


class EndLine(Line, tag="end"):
    """Missing after a kill."""


def timeline_path(video: Path) -> Path:
    return video.with_name(f"{video.name}.timeline.jsonl")


def encode(line: Line) -> bytes:
    # The hook takes numpy's numbers and arrays.
    return msgspec.json.encode(line, enc_hook=lambda value: value.tolist()) + b"\n"


def read_lines(path: Path) -> Iterator[tuple[int, Line]]:
    """Each line with its number. A last line that was cut off is left out."""
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.read(4))
    decoder = msgspec.json.Decoder(StartLine | FrameLine | EntryLine | EndLine)
    with path.open(encoding=encoding, errors="replace") as lines:
        filled = ((number, text) for number, text in enumerate(lines, 1) if not text.isspace())
        for position, (number, text) in enumerate(filled):
            try:
                if position == 0:
                    check_version(path, msgspec.json.decode(text), VERSION)
                yield number, decoder.decode(text)
            except (msgspec.DecodeError, RecursionError) as error:
                if text.endswith("\n") or isinstance(error, msgspec.ValidationError):
                    raise damaged(path, number, error) from error


def damaged(path: Path, line_number: int, cause: object) -> DamagedFileError:
    advice = "Move that file away to play the video alone."
    return DamagedFileError(f"Line {line_number} of {path} cannot be read: {cause}. {advice}")
