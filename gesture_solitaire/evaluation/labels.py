"""The JSON file beside a video that says which frames show an open hand, a closed one, or none."""

import json
import re
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

import msgspec

from gesture_solitaire.errors import UserError
from gesture_solitaire.storage import plain_name, read_document
from gesture_solitaire.vision.hand import Posture

VERSION = 1
ABSENT = "absent"
LABELS = (Posture.OPEN.value, Posture.CLOSED.value, ABSENT)
_RANGES = re.compile(r'[\["]+(\d+(\.0)?"?(, | ?(?:[-\u2013:]|\.\.|to) ?)"?\d+(\.0)?[\]\[", ]+)+')
"""As JSON: [15, 28], [[15, 28], [40, 70]], "15-28" or ["15-28", "40-70"]."""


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
    label = plain_name(name)
    if label not in LABELS:
        if _holds_frames(name, value):
            known = '"open", "closed" and "absent"'
            raise UserError(f'{path} has frames under "{name}"; the labels are {known}.')
        return []
    try:
        ranges = msgspec.convert(value, list[tuple[int, int]] | None, strict=False) or []
    except msgspec.ValidationError as error:
        form = "a list of [first, last] frames, such as [[10, 40], [90, 120]]"
        raise UserError(f'In {path}, "{name}" should be {form}.') from error
    for first, last in ranges:
        if not 0 <= first <= last:
            raise UserError(f'In {path}, [{first}, {last}] under "{name}" is not a range of frames.')
    return [Span(first, last, label) for first, last in ranges]


def _holds_frames(name: str, value: object) -> bool:
    """Whether a field that is not a label was meant for one, in whatever form its frames were typed."""
    if isinstance(value, dict) and any(plain_name(key) in LABELS for key in value):
        return True
    text = json.dumps(value, ensure_ascii=False)
    if get_close_matches(plain_name(name), LABELS, cutoff=0.7):
        return bool(re.search(r"\d", text))
    is_size = re.search("size|shape|resolution|dimension|date", name, re.IGNORECASE)
    return bool(not is_size and _RANGES.fullmatch(text))
