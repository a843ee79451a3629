"""Writes frames and other input to disk as they happen, without holding up play."""

import math
import shutil
import threading
import zlib
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import Self

import numpy as np

from gesture_solitaire.capture import timeline
from gesture_solitaire.capture.containers import CONTAINERS, Container
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.jpeg import as_recorded
from gesture_solitaire.errors import UserError
from gesture_solitaire.storage import check_writable

# About half a minute at 640x480. Dropping frames instead would change the moves of a replay.
LARGEST_BACKLOG_BYTES = 48_000_000
RESERVE_BYTES = 500_000_000
"""Left free for the saved game and for other programs; a twentieth of the disk, if that is less."""


def check_destination(path: Path, force: bool = False) -> None:
    """Raises what `Recorder` would, but touches nothing."""
    if path.suffix.lower() not in CONTAINERS:
        raise UserError(f"{path} cannot be written: its name should end in .mp4, .mkv, .avi or .mov.")
    for file in (path, timeline.timeline_path(path)):
        check_writable(file, force)


@dataclass(frozen=True)
class _Picture:
    """A waiting frame, without the weight of its pixels."""

    jpeg: bytes
    time_s: float
    size: tuple[int, int]


class Recorder:
    """A video and its timeline. Frames and entries are replayed in the order in which they were added."""

    def __init__(self, path: Path, header: object = None, force: bool = False) -> None:
        """`header` is whatever a replay needs in order to start alike: a dataclass, or plain JSON values."""
        check_destination(path, force)
        self.path = path
        self.problem: str | None = None
        """Why the recording stopped early, for the player. What came before it is kept."""
        self.frame_count = 0
        self.duration_s = 0.0
        """With `frame_count`, of what has reached the disk."""
        start = timeline.encode(timeline.StartLine(timeline.VERSION, header))
        mode = "wb" if force else "xb"
        with ExitStack() as files:
            self._video = files.enter_context(open(path, mode))  # noqa: PTH123
            self._timeline = files.enter_context(open(timeline.timeline_path(path), mode))  # noqa: PTH123
            self._files = files.pop_all()
        self._container: Container | None = None
        self._last_time_s = math.inf
        self._queue: SimpleQueue[_Picture | bytes | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._backlog_bytes = 0
        self._closed = False
        self._enqueue(start)
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    def add_frame(self, frame: Frame) -> Frame:
        """Returns `as_recorded(frame)`, which is what the tracker has to be given."""
        recorded = as_recorded(frame)
        height, width = recorded.bgr.shape[:2]
        self._enqueue(_Picture(recorded.jpeg, recorded.time_s, (width, height)))
        return recorded

    def add_entry(self, entry: object) -> None:
        """Any other input: a dataclass, or plain JSON values."""
        self._enqueue(timeline.encode(timeline.EntryLine(entry)))

    def close(self) -> None:
        """Waits for what is still to be written. Look at `problem` afterwards."""
        self._closed = True
        self._queue.put(None)
        self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _enqueue(self, item: _Picture | bytes) -> None:
        with self._lock:
            if self._backlog_bytes > LARGEST_BACKLOG_BYTES:
                self._stop("the disk is too slow")
            if not self.problem and not self._closed:
                self._backlog_bytes += _weight(item)
                self._queue.put(item)

    def _stop(self, cause: str) -> None:
        self.problem = self.problem or f"Recording to {self.path} stopped: {cause}."

    def _run(self) -> None:
        try:
            with self._files:
                for item in iter(self._queue.get, None):
                    if isinstance(item, _Picture) and self._is_short_of_room(item):
                        self._stop("the disk is nearly full")
                        break
                    # The picture goes first, so that after a kill no line points at a missing one.
                    self._write_line(item if isinstance(item, bytes) else self._write_picture(item))
                    with self._lock:
                        self._backlog_bytes -= _weight(item)
                self._finish()
        except OSError as error:
            self._stop((error.strerror or str(error)).lower())

    def _is_short_of_room(self, picture: _Picture) -> bool:
        disk = shutil.disk_usage(self.path.parent)  # some network drives say that both figures are zero
        return disk.total > 0 and disk.free - len(picture.jpeg) < min(RESERVE_BYTES, disk.total // 20)

    def _write_picture(self, picture: _Picture) -> bytes:
        if self._container is None:
            self._container = CONTAINERS[self.path.suffix.lower()](self._video, *picture.size)
        self.duration_s += max(picture.time_s - self._last_time_s, 0)  # another camera has another clock
        self._last_time_s = picture.time_s
        offset = self._container.add(picture.jpeg, self.duration_s)
        self._video.flush()
        self.frame_count += 1
        line = timeline.FrameLine(picture.time_s, offset, len(picture.jpeg), zlib.crc32(picture.jpeg))
        return timeline.encode(line)

    def _write_line(self, line: bytes) -> None:
        self._timeline.write(line)
        self._timeline.flush()

    def _finish(self) -> None:
        if self._container is None:  # all was played by mouse, but players refuse a video with no picture
            black = as_recorded(Frame(np.zeros((480, 640, 3), np.uint8), 0.0, 0))
            self._write_picture(_Picture(black.jpeg, 0.0, (640, 480)))
        assert self._container
        self._container.finish()
        self._video.flush()
        if not self.problem:
            self._write_line(timeline.encode(timeline.EndLine()))


def _weight(item: _Picture | bytes) -> int:
    return len(item if isinstance(item, bytes) else item.jpeg)
