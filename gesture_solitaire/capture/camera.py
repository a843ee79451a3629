"""A live camera, read on a thread of its own so that the newest frame always wins."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import pairwise
from math import inf
from pathlib import Path
from statistics import median
from typing import Self

import cv2

from gesture_solitaire.capture import opencv
from gesture_solitaire.capture.address import is_address
from gesture_solitaire.capture.devices import Webcam
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.source import Source, State, Status, UnavailableError
from gesture_solitaire.capture.stream import Stream
from gesture_solitaire.errors import UserError
from gesture_solitaire.images import Image

SILENT_S = 1.5
# Some drivers repeat the last picture after an unplugging (opencv/opencv#14044). Sensor noise makes every
# real picture differ, though a video codec can hide it until its next key frame.
UNCHANGED_S = 3.0
REOPEN_UNCHANGED_S = 8.0
SLOW_FPS = 9.0  # not 10, a common setting, at which the message would flicker
RETRY_DELAYS_S = (0.2, 0.5, 1.0)
CLOSE_WAIT_S = 0.2
CONNECTING = Status(State.CONNECTING, "Connecting to the camera...")


def parse_source(text: str | None) -> Source:
    """From an index, a name or an address. With none, the first camera."""
    text = (text or "").strip()
    if Path(text).is_file():
        raise UserError(f"{text} is a file, not a camera. Use `gesture-solitaire replay` to play a video.")
    return Stream(text) if is_address(text) else Webcam(text)


class Camera:
    """Starts at once, never raises for a camera's trouble, and reconnects by itself until closed."""

    def __init__(
        self, source: Source, clock: Callable[[], float] | None = None, owns_process: bool = True
    ) -> None:
        """`clock` stamps the frames. In someone else's process, standard error is left as it is."""
        self.source = source
        self.latest: Frame | None = None
        """The newest frame, for a preview. Looking at it does not take it from `next_frame`."""
        started_s = time.perf_counter()
        self._clock = clock or (lambda: time.perf_counter() - started_s)
        self._taken: Frame | None = None
        self._trouble: Status | None = CONNECTING
        self._arrivals_s: deque[float] = deque(maxlen=8)
        self._changed_s = 0.0
        self._news = threading.Condition()
        self._closed = threading.Event()
        opencv.prepare()
        if owns_process:
            opencv.keep_standard_error_for_python()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def next_frame(self, timeout_s: float | None = None) -> Frame | None:
        """The newest frame not yet taken, waiting for one if need be. None on time-out or once closed."""
        with self._news:
            self._news.wait_for(lambda: self.latest is not self._taken or self._closed.is_set(), timeout_s)
            if self.latest is self._taken or self._closed.is_set():
                return None
            self._taken = self.latest
            return self._taken

    @property
    def status(self) -> Status:
        with self._news:
            if self._trouble:
                return self._trouble
            now_s, arrivals_s = self._clock(), list(self._arrivals_s)
        label = self.source.label
        if now_s - arrivals_s[-1] > SILENT_S or now_s - self._changed_s > UNCHANGED_S:
            return Status(State.FROZEN, f"The picture from {label} is frozen. Waiting for it to move again.")
        gaps_s = [later - earlier for earlier, later in pairwise(arrivals_s)]
        if len(gaps_s) >= 3 and (fps := 1 / median(gaps_s)) < SLOW_FPS:  # a hiccup is not slowness
            return Status(State.SLOW, f"{label} is slow, at {fps:.0f} fps. More light may speed it up.")
        return Status(State.WORKING, "")

    def close(self) -> None:
        """Returns promptly. A thread that is stuck in a read lets go of the camera when the read ends."""
        with self._news:
            self._closed.set()
            self._news.notify_all()
        self._thread.join(CLOSE_WAIT_S)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _run(self) -> None:
        failures = 0
        while not self._closed.is_set():
            try:
                # Released on this thread alone: a release during another thread's read crashes.
                with closing(self.source.pictures()) as pictures:
                    self._read_all(pictures)
                failures = 0
            except UnavailableError as error:
                lost = self.latest and error.status.state is State.MISSING
                self._trouble = self._lost() if lost else error.status
            except cv2.error, OSError, RuntimeError:  # drivers fail in all these ways as a cable comes out
                self._trouble = self._lost()
            self._closed.wait(RETRY_DELAYS_S[min(failures, len(RETRY_DELAYS_S) - 1)])
            failures += 1

    def _read_all(self, pictures: Iterator[Image | None]) -> None:
        """Until the camera fails, needs reopening, or is closed."""
        started_s = inf
        for bgr in pictures:
            if self._closed.is_set():
                return
            if bgr is not None:
                self._publish(bgr)
                started_s = min(started_s, self._clock())
            if self._clock() - max(self._changed_s, started_s) > REOPEN_UNCHANGED_S:
                return
        if self.status.state is not State.FROZEN:
            self._trouble = self._lost()

    def _publish(self, bgr: Image) -> None:
        last = self.latest
        time_s = max(self._clock(), last.time_s + 1e-6) if last else self._clock()
        changed = last is None or last.bgr[::8].tobytes() != bgr[::8].tobytes()
        with self._news:
            if self._trouble:
                self._arrivals_s.clear()
            if changed:
                self._changed_s = time_s
            self._arrivals_s.append(time_s)
            self._trouble = None
            self.latest = Frame(bgr, time_s, last.index + 1 if last else 0)
            self._news.notify_all()

    def _lost(self) -> Status:
        return Status(State.UNPLUGGED, f"{self.source.label} is disconnected. Waiting for it to come back.")
