"""Reads back what `Recorder` wrote: the same pixels, times and other input, in the same order."""

import zlib
from array import array
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from gesture_solitaire.capture import jpeg, timeline
from gesture_solitaire.capture.footage import Footage
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.errors import UserError


class Recording(Footage):
    """As plain footage it gives the frames alone; `header` and `items` give the rest."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._timeline = timeline.timeline_path(path)
        # 24 bytes a frame buy seeking: 3 MB an hour.
        self._times_s, self._offsets, self._sizes, self._sums = array("d"), array("q"), array("I"), array("I")
        self._next = 0
        self._survey()
        self.frame_count = len(self._times_s)
        self.last_time_s = self._times_s[-1] if self.frame_count else 0.0
        if self.frame_count and self._times_s[-1] > self._times_s[0]:
            self.fps = (self.frame_count - 1) / (self._times_s[-1] - self._times_s[0])
        self._video = path.open("rb")
        if self.frame_count and not any(self._bytes(index) for index in (0, self.frame_count - 1)):
            self.close()
            advice = "Move the second file away to play the video alone."
            raise UserError(f"{path} is not the video that {self._timeline} describes. {advice}")

    def header[T](self, kind: type[T]) -> T | None:
        """What the recorder was given at the start. None for a recording of the camera alone."""
        if self._header is None:
            return None
        return self._convert(self._header, lambda value: msgspec.convert(value, kind), 1)

    def entries[T](self, parse: Callable[[Any], T]) -> Iterator[T]:
        """`parse` is given each entry's plain JSON value, and raises ValueError for a damaged one."""
        for number, line in timeline.read_lines(self._timeline):
            if isinstance(line, timeline.EntryLine):
                yield self._convert(line.value, parse, number)

    def items[T](self, parse: Callable[[Any], T]) -> Iterator[Frame | T]:
        """All frames and entries from the beginning. It does not disturb `read` and `seek`."""
        index = 0
        for number, line in timeline.read_lines(self._timeline):
            if isinstance(line, timeline.EntryLine):
                yield self._convert(line.value, parse, number)
            elif isinstance(line, timeline.FrameLine):
                if index == self.frame_count:
                    return
                if frame := self._frame(index):
                    yield frame
                index += 1

    def read(self) -> Frame | None:
        while self._next < len(self._times_s):
            self._next += 1
            if frame := self._frame(self._next - 1):
                return frame
        return None

    def seek(self, index: int) -> None:
        self._next = max(index, 0)

    def close(self) -> None:
        self._video.close()

    def _survey(self) -> None:
        """Checks every line before anything is played, and notes where each frame lies."""
        video_size = self.path.stat().st_size
        lines = timeline.read_lines(self._timeline)
        number, line = next(lines, (1, None))
        if not isinstance(line, timeline.StartLine):
            raise timeline.damaged(self._timeline, number, "the recording's start is missing")
        self._header = line.header
        for number, line in lines:
            if isinstance(line, timeline.StartLine):
                raise timeline.damaged(self._timeline, number, "a second recording starts here")
            if isinstance(line, timeline.FrameLine):
                if line.offset + line.size > video_size:
                    if not self._times_s:
                        raise UserError(f"{self.path} is cut short, and what is left cannot be played.")
                    break
                self._times_s.append(line.time_s)
                self._offsets.append(line.offset)
                self._sizes.append(line.size)
                self._sums.append(line.crc32)
        if not isinstance(line, timeline.EndLine):
            self.warning = f"{self.path} is cut short, and is played as far as it goes."

    def _bytes(self, index: int) -> bytes | None:
        self._video.seek(self._offsets[index])
        data = self._video.read(self._sizes[index])
        return data if zlib.crc32(data) == self._sums[index] else None

    def _frame(self, index: int) -> Frame | None:
        if data := self._bytes(index):
            return jpeg.decode(data, self._times_s[index], index)
        self.warning = f"{self.path} has damaged frames. They are skipped, so the moves may differ."
        return None

    def _convert[T](self, value: object, parse: Callable[[Any], T], line_number: int) -> T:
        try:
            return parse(value)
        except ValueError as error:
            raise timeline.damaged(self._timeline, line_number, error) from error
