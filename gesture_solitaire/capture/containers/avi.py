"""AVI with the OpenDML extensions, which lift its limit of 1 GB."""

import errno
from struct import pack

from gesture_solitaire.capture.containers.container import Container

FPS = 30
# AVI has one fixed rate. A picture may be this many slots early or late before the difference is made up.
SLACK_SLOTS = 1.5
PART_BYTES = 1_000_000_000
MOST_PARTS = 512
PICTURE = b"00dc"


class Avi(Container):
    def _start(self) -> None:
        self._slots = 0
        self._parts: list[bytes] = []  # where each finished part's index lies
        self._index: list[bytes] = []  # where each of this part's pictures lies
        self._part_at = 0
        self._first_part_slots = self._first_part_size = 0
        self._append(self._header())

    def add(self, jpeg: bytes, time_s: float) -> int:
        if self._file.tell() - self._part_at > PART_BYTES:
            self._begin_part()
        while self._slots < time_s * FPS - SLACK_SLOTS:
            self._fill_slot(b"")  # players hold the last picture
        if self._slots > time_s * FPS + SLACK_SLOTS:
            offset = self._append(_chunk(b"JUNK", jpeg)) + 8  # players skip it; a replay does not
        else:
            offset = self._fill_slot(jpeg)
        self._update_sizes()
        return offset

    def finish(self) -> None:
        head = pack("<HBBI4sQ4x", 2, 0, 1, len(self._index), PICTURE, self._part_at)
        index = _chunk(b"ix00", head, *self._index)
        self._parts.append(pack("<QII", self._append(index), len(index), len(self._index)))
        self._update_sizes()

    def _fill_slot(self, jpeg: bytes) -> int:
        offset = self._append(_chunk(PICTURE, jpeg)) + 8
        self._index.append(pack("<II", offset - self._part_at, len(jpeg) or 1 << 31))  # or "not a key frame"
        self._slots += 1
        return offset

    def _begin_part(self) -> None:
        if len(self._parts) + 1 == MOST_PARTS:
            raise OSError(errno.EFBIG, "The video has reached its largest size")
        self.finish()
        self._index = []
        self._part_at = self._append(_later_part(0))

    def _update_sizes(self) -> None:
        size = self._file.tell() - self._part_at
        if self._part_at:
            self._overwrite(self._part_at, _later_part(size - len(_later_part(0))))
        else:
            self._first_part_slots, self._first_part_size = self._slots, size
        self._overwrite(0, self._header())

    def _header(self) -> bytes:
        size, slots = (self._width, self._height), self._slots
        parts = b"".join(self._parts).ljust(16 * MOST_PARTS, b"\0")
        stream = _chunk(
            b"LIST",
            b"strl",
            _chunk(b"strh", pack("<4s4s12xII4xI4xi8xHH", b"vids", b"MJPG", 1, FPS, slots, -1, *size)),
            _chunk(b"strf", pack("<IiiHH4sI16x", 40, *size, 1, 24, b"MJPG", size[0] * size[1] * 3)),
            _chunk(b"indx", pack("<HBBI4s12x", 4, 0, 0, len(self._parts), PICTURE), parts),
        )
        main = _chunk(b"avih", pack("<I12xI4xI4xII16x", 1_000_000 // FPS, self._first_part_slots, 1, *size))
        extension = _chunk(b"LIST", b"odml", _chunk(b"dmlh", pack("<I244x", slots)))
        headers = _chunk(b"LIST", b"hdrl", main, stream, extension)
        pictures_size = max(self._first_part_size - len(headers) - len(_later_part(0)), 0)
        return _part(b"AVI ", headers, pictures_size)


def _later_part(pictures_size: int) -> bytes:
    return _part(b"AVIX", b"", pictures_size)


def _part(kind: bytes, headers: bytes, pictures_size: int) -> bytes:
    """All that comes before a part's first picture."""
    body = kind + headers + pack("<4sI4s", b"LIST", 4 + pictures_size, b"movi")
    return pack("<4sI", b"RIFF", len(body) + pictures_size) + body


def _chunk(kind: bytes, *parts: bytes) -> bytes:
    body = b"".join(parts)
    return pack("<4sI", kind, len(body)) + body + bytes(len(body) % 2)
