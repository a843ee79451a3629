"""`gesture-solitaire record`."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from gesture_solitaire.capture.source import State
from gesture_solitaire.cli import _options
from gesture_solitaire.errors import UserError
lazy from gesture_solitaire.capture.camera import CONNECTING, Camera, parse_source
lazy from gesture_solitaire.capture.frame import Frame
lazy from gesture_solitaire.capture.recorder import Recorder, check_destination
lazy from gesture_solitaire.progress import progress, warn
lazy from gesture_solitaire.saved.store import Store
lazy from gesture_solitaire.storage import player_folder

POLL_S = 0.05


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@_options.source
@click.option("--seconds", type=click.FloatRange(0, min_open=True), help="Stop after this long.")
@_options.force
def command(file: Path, source: str | None, seconds: float | None, force: bool) -> None:
    """Record the camera, without a game, until Ctrl-C.

    FILE ends in .mp4, .mkv, .avi or .mov. The frames' true times go beside it, in FILE.timeline.jsonl.
    """
    check_destination(file, force)
    if source is None:
        with Store(player_folder(), resume=False) as store:
            source = store.camera
            for problem in store.take_problems():
                click.echo(problem, err=True)
    with Camera(parse_source(source)) as camera:
        first = _first_frame(camera)  # nothing is created, or replaced, until there is a picture for it
        with Recorder(file, force=force) as recorder, suppress(KeyboardInterrupt):
            recorder.add_frame(first)
            click.echo(f"Recording {camera.source.label} to {file}. Press Ctrl-C to stop.", err=True)
            for frame in progress(_frames(camera, recorder, seconds or math.inf), "Recording", "frames"):
                recorder.add_frame(frame)
    if recorder.problem:
        raise UserError(recorder.problem)
    click.echo(f"Recorded {recorder.frame_count} frames, {recorder.duration_s:.1f} s, to {file}.")


def _first_frame(camera: Camera) -> Frame:
    told = CONNECTING
    while not (frame := camera.next_frame(POLL_S)):
        if (status := camera.status).state is State.CONNECTING:
            if status != told:  # the system is asking for permission
                warn(status.message)
                told = status
        elif not camera.latest:
            raise UserError(status.message)
    return frame


def _frames(camera: Camera, recorder: Recorder, seconds: float) -> Iterator[Frame]:
    """Until the time is up or the recorder fails. The camera's troubles are told as they come and go."""
    end_s = time.monotonic() + seconds
    state = State.WORKING
    while time.monotonic() < end_s and not recorder.problem:
        if frame := camera.next_frame(POLL_S):
            yield frame
        if (status := camera.status).state is not state:
            state = status.state
            warn(status.message or "The camera is back.")
