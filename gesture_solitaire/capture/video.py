"""Video files in any container and codec that OpenCV can decode."""

import os
from array import array
from bisect import bisect_left
from collections.abc import Generator
from pathlib import Path

import cv2

from gesture_solitaire.capture import opencv, packets
from gesture_solitaire.capture.footage import USUAL_FPS, Footage, check_size
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.errors import UserError

# A damaged packet fails one grab just as the end does, but good frames follow it.
GRAB_ATTEMPTS = 100
# OpenCV turns a time into a frame number by the nominal rate, so a seek lands only near its aim.
SEEK_LEAD_S = 0.2

_MATROSKA = b"\x1a\x45\xdf\xa3"
_MP4_BOXES = (b"ftyp", b"moov", b"mdat", b"moof", b"free", b"wide", b"skip", b"uuid", b"meta", b"sidx")


class VideoFile(Footage):
    def __init__(self, path: Path) -> None:
        opencv.prepare()
        self.path = path
        # Python moves the bytes, so that no name can be mistaken for an address or a numbering pattern.
        self._file = path.open("rb")
        self._capture = cv2.VideoCapture()
        self._times_s = array("d")  # of the frames met so far, which is how a seek finds its place
        self._sizes: list[packets.Size] = []  # of those frames, as they are to be shown
        self._coming_sizes = _frame_sizes(path)
        self._index = -1  # of the last frame grabbed
        self._grabbed = False  # that frame has yet to be handed out
        try:
            self._start()
        except UserError:
            self.close()
            raise

    def read(self) -> Frame | None:
        if not self._grabbed and not self._grab():
            return None
        self._grabbed = False
        decoded, bgr = self._capture.retrieve()
        if not decoded:
            return None
        return Frame(packets.resized(bgr, self._sizes[self._index]), self._times_s[self._index], self._index)

    def seek(self, index: int) -> None:
        index = max(index, 0)
        if index < self._index or (index == self._index and not self._grabbed):
            self._go_back_to(index)
        while self._index < index:
            if not self._grab():
                return

    def close(self) -> None:
        self._coming_sizes.close()
        self._capture.release()
        self._file.close()

    def _start(self) -> None:
        self._open()
        get = self._capture.get
        check_size(self.path, get(cv2.CAP_PROP_FRAME_WIDTH), get(cv2.CAP_PROP_FRAME_HEIGHT))
        fps, count = get(cv2.CAP_PROP_FPS), get(cv2.CAP_PROP_FRAME_COUNT)
        self.fps = fps if 0 < fps < 1000 else USUAL_FPS
        self.frame_count = int(count) if 0 < count < 1e8 else None
        cut_short = _is_cut_short(self.path)
        if cut_short:
            self.warning = f"{self.path} is cut short, and is played as far as it goes."
        if not self._grab():
            cause = "is cut short, and what is left cannot be played" if cut_short else "is not a video"
            raise UserError(f"{self.path} {cause}.")

    def _open(self) -> None:
        self._capture.release()
        if opencv.has_ffmpeg():
            self._file.seek(0)
            self._capture = packets.open_video(self._file)
        else:
            self._capture = cv2.VideoCapture(str(self.path))
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        self._index, self._grabbed = -1, False

    def _grab(self) -> bool:
        """Step to the next frame without converting its pixels."""
        failures = next((attempt for attempt in range(GRAB_ATTEMPTS) if self._capture.grab()), None)
        if failures:
            self.warning = self.warning or f"{self.path} has damaged frames, which are skipped."
        self._grabbed = failures is not None
        if self._grabbed:
            self._index += 1
            if self._index == len(self._times_s):
                time_s = max(self._stamp_s(), 0.0)
                if self._times_s and time_s <= self._times_s[-1]:  # a bare stream, or files joined end to end
                    time_s = self._times_s[-1] + 1 / self.fps
                self._times_s.append(time_s)
                self._sizes.append(self._next_size())
        return self._grabbed

    def _next_size(self) -> packets.Size:
        size = next(self._coming_sizes, None)
        if size is None and self._sizes:
            return self._sizes[-1]
        size = size or packets.shown_size(self._capture)
        check_size(self.path, *size)
        return size[::-1] if packets.is_sideways(self._capture) else size

    def _stamp_s(self) -> float:
        return self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000

    def _go_back_to(self, index: int) -> None:
        """Land on a known frame no later than this one, at worst the first."""
        lead_s = SEEK_LEAD_S
        while (aim_s := self._times_s[index] - lead_s) > 0:
            if self._capture.set(cv2.CAP_PROP_POS_MSEC, aim_s * 1000) and self._capture.grab():
                landed = bisect_left(self._times_s, self._stamp_s())
                if 0 < landed <= index and self._times_s[landed] == self._stamp_s():
                    self._index, self._grabbed = landed, True
                    return
            lead_s *= 4
        self._open()


def _frame_sizes(path: Path) -> Generator[packets.Size]:
    """By a second pass over the packets. Empty for a codec whose pictures keep one size."""
    if opencv.has_ffmpeg():
        with path.open("rb") as file:
            capture = packets.open_video(file, cv2.CAP_PROP_FORMAT, -1)
            if packets.codec_of(capture) in (packets.JPEG, *packets.RESIZABLE):
                yield from (size for _, size in packets.sized_packets(capture))


def _is_cut_short(path: Path) -> bool:
    """Whether it holds fewer bytes than its container promises. An unknown format counts as whole.

    Frame counts cannot tell: they are wrong for whole files too, when the rate varies or the sound runs on.
    """
    with path.open("rb") as file:
        size_of = {b"RIFF": _riff_size, _MATROSKA: _matroska_size}.get(file.read(4), _mp4_size)
        file_size = file.seek(0, os.SEEK_END)
        position = 0
        while position < file_size:
            file.seek(position)
            if not (size := size_of(file.read(16).ljust(16, b"\0"))):
                return False
            position += size
    return position > file_size


def _riff_size(head: bytes) -> int | None:
    if head[:4] != b"RIFF":
        return None
    return 8 + (int.from_bytes(head[4:8], "little") or 2**32)  # a writer that was killed leaves 0


def _mp4_size(head: bytes) -> int | None:
    if head[4:8] not in _MP4_BOXES:
        return None
    size = int.from_bytes(head[:4])
    return int.from_bytes(head[8:]) if size == 1 else size


def _matroska_size(head: bytes) -> int | None:
    """An identifier, then a size; the leading zeros of each give its length."""
    start = 9 - head[0].bit_length()
    length = 9 - head[start].bit_length()
    if start > 4 or length > 8:
        return None
    unknown = 2 ** (7 * length) - 1  # what browsers and other live writers put: step inside instead
    size = int.from_bytes(head[start : start + length]) & unknown
    return start + length + (0 if size == unknown else size)
