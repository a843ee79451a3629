"""The JSON file beside a video that says which frames show an open hand, a closed one, or none."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from gesture_solitaire.errors import UserError
from gesture_solitaire.storage import read_document
from gesture_solitaire.vision.hand import Posture

VERSION = 1
ABSENT = "absent"
LABELS = (Posture.OPEN.value, Posture.CLOSED.value, ABSENT)


@dataclass(frozen=True, order=True)
class Span:
    first: int
    last: int
    """Inclusive."""
    label: str


def labels_path(video: Path) -> Path:
    """NAME.json, for NAME.mp4 and for a folder called NAME."""
    if video.is_dir():
        folder = video if video.name not in ("", "..") else video.resolve()
        return folder.parent / f"{folder.name}.json"
    return video.with_suffix(".json")


def read_labels(path: Path) -> list[Span]:
    """In order of their first frames. Other fields, such as a source or a licence, are passed over."""
    if not path.exists():
        example = '{"open": [[10, 40]], "closed": [[50, 80]], "absent": [[0, 5]]}'
        raise UserError(f"{path} is missing. It should give inclusive frame ranges, such as {example}.")
    fields = read_document(path, dict[str, object], VERSION)
    spans = sorted(span for name, value in fields.items() for span in _spans(path, name, value))
    if not spans:
        raise UserError(f'{path} labels no frames as "open", "closed" or "absent".')
    furthest = spans[0]
    for span in spans:
        if span.first <= furthest.last and span.label != furthest.label:
            raise UserError(f"{path} labels frame {span.first} both {furthest.label} and {span.label}.")
        if span.last > furthest.last:
            furthest = span
    return spans


def _spans(path: Path, name: str, value: object) -> list[Span]:
    try:
        ranges = msgspec.convert(value, list[tuple[int, int]] | None, strict=False) or []
    except msgspec.ValidationError as error:
        if name in LABELS:
            raise UserError(
                f'In {path}, "{name}" should be a list of [first, last] frames: {error}.'
            ) from error
        return []
    if ranges and name not in LABELS:
        raise UserError(f'{path} has ranges under "{name}"; the labels are "open", "closed" and "absent".')
    for first, last in ranges:
        if not 0 <= first <= last:
            raise UserError(f'In {path}, [{first}, {last}] under "{name}" is not a range of frames.')
    return [Span(first, last, name) for first, last in ranges]
