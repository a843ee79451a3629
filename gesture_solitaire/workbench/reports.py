"""What a replay writes without a window: a line of JSON for each frame, and the overlay as video."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import cv2

from gesture_solitaire.app.replay import Moment, Replay
from gesture_solitaire.capture.containers import CONTAINERS
from gesture_solitaire.capture.jpeg import encode
from gesture_solitaire.capture.recorder import check_destination
from gesture_solitaire.capture.timeline import timeline_path
from gesture_solitaire.errors import UserError
from gesture_solitaire.evaluation.labels import labels_path
from gesture_solitaire.images import Image
from gesture_solitaire.storage import check_writable
from gesture_solitaire.vision.sighting import Sighting
from gesture_solitaire.workbench.pictures import DARK, LIGHT, POSTURES, with_hand

Report = Callable[[Moment], None]
"""Called for each moment that has a frame."""

STANDARD_OUTPUT = Path("-")
LARGEST_SIDE_PX = 1920


def check_outputs(video: Path, jsonl: Path | None, annotate: Path | None, force: bool) -> None:
    """No input is ever replaced. Without `force`, no other file is, unless it is empty."""
    if jsonl and annotate and jsonl.resolve() == annotate.resolve():
        raise UserError(f"--jsonl and --annotate cannot both write to {jsonl}.")
    for path in (jsonl, annotate):
        if path and _belongs_to(video.absolute(), path):
            raise UserError(f"{path} belongs to the footage being replayed. Choose another name.")
    if annotate:
        check_destination(annotate, force)
    if jsonl and jsonl != STANDARD_OUTPUT:
        check_writable(jsonl, force or (jsonl.is_file() and not jsonl.stat().st_size))


def _belongs_to(video: Path, path: Path) -> bool:
    inputs = [video, timeline_path(video), labels_path(video)]
    if path.is_file():  # under any name, or as a picture in the folder
        return any(each.exists() and (each.samefile(path) or each.samefile(path.parent)) for each in inputs)
    return path.resolve() in [each.resolve() for each in inputs]


@contextmanager
def frame_lines(path: Path, replay: Replay) -> Iterator[Report]:
    with nullcontext(sys.stdout) if path == STANDARD_OUTPUT else path.open("w", encoding="utf-8") as file:
        yield lambda moment: print(
            json.dumps(_fields(moment, replay.pipeline.tracker.sighting)), file=file, flush=True
        )


@contextmanager
def annotated_video(path: Path) -> Iterator[Report]:
    """Motion JPEG, with each frame at its true time. It plays as far as it got, even after a kill."""
    container, first_s = None, 0.0

    def add(moment: Moment) -> None:
        nonlocal container, first_s
        picture = _annotated(moment)
        if container is None:
            container = CONTAINERS[path.suffix.lower()](file, picture.shape[1], picture.shape[0])
            first_s = moment.time_s
        container.add(encode(picture), moment.time_s - first_s)

    with path.open("wb") as file:
        timeline_path(path).unlink(missing_ok=True)  # of a recording that this replaces
        try:
            yield add
        finally:
            if container:
                container.finish()


def _fields(moment: Moment, sighting: Sighting | None) -> dict[str, object]:
    assert moment.frame
    hand = moment.status.hand
    return {
        "frame": moment.frame.index,
        "time_s": round(moment.frame.time_s, 6),
        "posture": hand and hand.posture,
        "palm": hand and [round(float(place), 2) for place in hand.palm],
        "radius_px": hand and round(float(hand.radius_px), 2),
        "direction": hand and [round(float(part), 3) for part in hand.direction],
        "openness": hand and round(float(hand.openness), 3),
        "confidence": hand and round(float(hand.confidence), 3),
        "votes": hand and hand.votes,
        "errors": hand
        and sighting
        and {name: round(match.error, 4) for name, match in sighting.matches.items()},
        "at_edge": hand and bool(hand.at_edge),
        "pointer": moment.status.pointer and [round(share, 4) for share in moment.status.pointer],
        "trouble": moment.status.message or None,
    }


def _annotated(moment: Moment) -> Image:
    assert moment.frame
    frame, hand = moment.frame, moment.status.hand
    side_px = min(LARGEST_SIDE_PX, max(frame.bgr.shape))
    picture = with_hand(frame.bgr, hand, (side_px, side_px))
    phrases = [
        (f"{frame.index}", LIGHT),
        (hand.posture.upper(), POSTURES[hand.posture]) if hand else ("no hand", LIGHT),
    ]
    phrases += [(name, POSTURES[vote]) for name, vote in hand.votes.items()] if hand else []
    column_px = min(picture.shape[1] / 6.2, max(picture.shape) / 8)
    cv2.rectangle(picture, (0, 0), (picture.shape[1], round(0.32 * column_px)), DARK, cv2.FILLED)
    for column, (words, colour) in enumerate(phrases):
        at = round((column + 0.1) * column_px), round(0.23 * column_px)
        thickness = max(1, round(column_px / 80))
        cv2.putText(
            picture, words, at, cv2.FONT_HERSHEY_SIMPLEX, column_px / 150, colour, thickness, cv2.LINE_AA
        )
    return picture
