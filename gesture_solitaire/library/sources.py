"""Frames from whatever a program or a command line names: a camera, a stream or footage."""

import time
from collections.abc import Generator
from os import PathLike
from pathlib import Path

from gesture_solitaire.app.pipeline import NoPicture
from gesture_solitaire.capture.address import is_address
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.source import State
from gesture_solitaire.errors import UserError
lazy from gesture_solitaire.capture.camera import Camera, parse_source
lazy from gesture_solitaire.capture.files import open_footage

type SourceName = int | str | PathLike[str] | None
"""None is the first camera."""

POLL_S = 0.1
VIDEO_SUFFIXES = {".avi", ".mkv", ".mov", ".mp4", ".webm"}


def footage_path(source: SourceName) -> Path | None:
    """None for a camera. A number is always a camera, and a mistyped video is not taken for one."""
    if isinstance(source, PathLike):
        return Path(source)
    text = str(source).strip()
    if not source or not text or text.isdecimal():
        return None
    path = Path(text)
    is_video_name = path.suffix.lower() in VIDEO_SUFFIXES and (path.parent.is_dir() or not is_address(text))
    return path if path.is_file() or path.is_dir() or is_video_name else None


def read(source: SourceName) -> Generator[Frame | NoPicture]:
    """Raises UserError if it cannot be opened. A camera that is lost later is waited for."""
    if path := footage_path(source):
        time_s = 0.0
        with open_footage(path) as footage:
            for frame in footage:
                time_s = frame.time_s
                yield frame
        if footage.warning:
            yield NoPicture(time_s, footage.warning)
        return
    started_s = time.perf_counter()
    chosen = parse_source(None if source is None else str(source))
    with Camera(chosen, lambda: time.perf_counter() - started_s, owns_process=False) as camera:
        while True:
            item = next_input(camera, POLL_S, time.perf_counter() - started_s)
            if (status := camera.status).state is not State.CONNECTING and camera.latest is None:
                raise UserError(status.message)
            if item:
                yield item


def next_input(camera: Camera, wait_s: float, now_s: float) -> Frame | NoPicture | None:
    """None if the camera is well, and its next frame is not there yet."""
    frame, status = camera.next_frame(wait_s), camera.status
    return frame if status.is_live else NoPicture(now_s, status.message)
