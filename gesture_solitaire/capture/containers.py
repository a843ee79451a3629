"""Writers that wrap ready-made JPEG pictures as video.

OpenCV's writer encodes the pixels itself, keeps one fixed rate, hides a full disk, and leaves nothing
readable of an MP4 after a kill. These files are valid after every picture, and tell where its bytes lie.
"""

import errno
import os
from abc import ABC, abstractmethod
from struct import pack
from typing import IO

from gesture_solitaire.capture.footage import USUAL_FPS


class Container(ABC):
    def __init__(self, file: IO[bytes], width: int, height: int) -> None:
        self._file = file
        self._width, self._height = width, height
        self._start()

    @abstractmethod
    def _start(self) -> None: ...

    @abstractmethod
    def add(self, jpeg: bytes, time_s: float) -> int:
        """Show a picture this long after the first. Returns the offset of its bytes in the file."""

    def finish(self) -> None:  # noqa: B027
        """Write whatever helps players to seek."""

    def _append(self, data: bytes) -> int:
        offset = self._file.tell()
        self._file.write(data)
        return offset

    def _overwrite(self, offset: int, data: bytes) -> None:
        self._file.seek(offset)
        self._file.write(data)
        self._file.seek(0, os.SEEK_END)


AVI_FPS = 30
# AVI has one fixed rate. A picture may be this many slots early or late before the difference is made up.
SLACK_SLOTS = 1.5
PART_BYTES = 1_000_000_000
MOST_PARTS = 512
PICTURE = b"00dc"


class Avi(Container):
    """AVI with the OpenDML extensions, which lift its limit of 1 GB."""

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
        while self._slots < time_s * AVI_FPS - SLACK_SLOTS:
            self._fill_slot(b"")  # players hold the last picture
        if self._slots > time_s * AVI_FPS + SLACK_SLOTS:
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
            _chunk(b"strh", pack("<4s4s12xII4xI4xi8xHH", b"vids", b"MJPG", 1, AVI_FPS, slots, -1, *size)),
            _chunk(b"strf", pack("<IiiHH4sI16x", 40, *size, 1, 24, b"MJPG", size[0] * size[1] * 3)),
            _chunk(b"indx", pack("<HBBI4s12x", 4, 0, 0, len(self._parts), PICTURE), parts),
        )
        main = _chunk(
            b"avih", pack("<I12xI4xI4xII16x", 1_000_000 // AVI_FPS, self._first_part_slots, 1, *size)
        )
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


EBML, DOC_TYPE, DOC_TYPE_VERSION, DOC_TYPE_READ_VERSION = 0x1A45DFA3, 0x4282, 0x4287, 0x4285
SEGMENT, INFO, TIMESTAMP_SCALE, DURATION = 0x18538067, 0x1549A966, 0x2AD7B1, 0x4489
MUXING_APP, WRITING_APP = 0x4D80, 0x5741
TRACKS, TRACK_ENTRY, CODEC_ID = 0x1654AE6B, 0xAE, 0x86
TRACK_NUMBER, TRACK_UID, TRACK_TYPE = 0xD7, 0x73C5, 0x83
VIDEO, PIXEL_WIDTH, PIXEL_HEIGHT = 0xE0, 0xB0, 0xBA
CLUSTER, TIMESTAMP, SIMPLE_BLOCK = 0x1F43B675, 0xE7, 0xA3
KEY_FRAME_OF_TRACK_1 = b"\x81\x00\x00\x80"


class Matroska(Container):
    """Matroska (RFC 9559), with a cluster for each picture."""

    def _start(self) -> None:
        self._clusters_size = 0
        self._append(self._header(0))

    def add(self, jpeg: bytes, time_s: float) -> int:
        block = _element(SIMPLE_BLOCK, KEY_FRAME_OF_TRACK_1, jpeg)
        cluster = _element(CLUSTER, _number(TIMESTAMP, round(time_s * 1000)), block)
        end = self._append(cluster) + len(cluster)
        self._clusters_size += len(cluster)
        self._overwrite(0, self._header(time_s + 1 / USUAL_FPS))
        return end - len(jpeg)

    def _header(self, duration_s: float) -> bytes:
        versions = _number(DOC_TYPE_VERSION, 2) + _number(DOC_TYPE_READ_VERSION, 2)
        info = _element(
            INFO,
            _number(TIMESTAMP_SCALE, 1_000_000),
            _element(DURATION, pack(">d", duration_s * 1000)),
            *(_element(app, b"Gesture Solitaire") for app in (MUXING_APP, WRITING_APP)),
        )
        track = _element(
            TRACK_ENTRY,
            *(_number(field, 1) for field in (TRACK_NUMBER, TRACK_UID, TRACK_TYPE)),
            _element(CODEC_ID, b"V_MJPEG"),
            _element(VIDEO, _number(PIXEL_WIDTH, self._width), _number(PIXEL_HEIGHT, self._height)),
        )
        segment = _element(SEGMENT, info, _element(TRACKS, track), followed_by=self._clusters_size)
        return _element(EBML, _element(DOC_TYPE, b"matroska"), versions) + segment


def _element(identifier: int, *parts: bytes, followed_by: int = 0) -> bytes:
    body = b"".join(parts)
    size = 1 << 56 | len(body) + followed_by  # always in eight bytes, so that the header keeps its length
    return identifier.to_bytes(4).lstrip(b"\0") + size.to_bytes(8) + body


def _number(identifier: int, value: int) -> bytes:
    return _element(identifier, value.to_bytes(8))


TICKS_PER_S = 30_000
USUAL_TICKS = round(TICKS_PER_S / USUAL_FPS)
TRACK = 1
IDENTITY = pack(">9I", 1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30)


class Mp4(Container):
    """Fragmented MP4 (ISO/IEC 14496-12), with a fragment for each picture."""

    def _start(self) -> None:
        self._count = 0
        self._last_ticks = -1
        self._last_duration_at = 0
        self._append(self._header(0))

    def add(self, jpeg: bytes, time_s: float) -> int:
        ticks = max(round(time_s * TICKS_PER_S), self._last_ticks + 1)
        self._count += 1
        fragment = self._fragment(ticks, len(jpeg), data_offset=len(self._fragment(0, 0, 0)) + 8)
        fragment_end = self._append(fragment + _box(b"mdat", jpeg)) + len(fragment)
        if self._count > 1:  # only now is it known how long the last picture was shown
            self._overwrite(self._last_duration_at, pack(">I", min(ticks - self._last_ticks, 2**31 - 1)))
        self._last_ticks, self._last_duration_at = ticks, fragment_end - 8
        return fragment_end + 8

    def finish(self) -> None:
        self._overwrite(0, self._header(self._last_ticks + USUAL_TICKS))

    def _fragment(self, ticks: int, size: int, data_offset: int) -> bytes:
        track = _box(
            b"traf",
            _box(b"tfhd", pack(">II", 0x020000, TRACK)),  # offsets count from this fragment
            _box(b"tfdt", pack(">B3xQ", 1, ticks)),
            _box(b"trun", pack(">5I", 0x000301, 1, data_offset, USUAL_TICKS, size)),
        )
        return _box(b"moof", _box(b"mfhd", pack(">4xI", self._count)), track)

    def _header(self, duration_ticks: int) -> bytes:
        width, height, dpi = self._width, self._height, 72 << 16
        codec = _box(b"jpeg", pack(">6xH16xHHII4xH32xHh", 1, width, height, dpi, dpi, 1, 24, -1))
        samples = _box(
            b"stbl",
            _box(b"stsd", pack(">4xI", 1), codec),
            *(_box(empty_table, bytes(8)) for empty_table in (b"stts", b"stsc", b"stco")),
            _box(b"stsz", bytes(12)),
        )
        in_this_file = _box(b"dinf", _box(b"dref", pack(">4xI", 1), _box(b"url ", pack(">I", 1))))
        media = _box(
            b"mdia",
            _box(b"mdhd", pack(">12xI4xH2x", TICKS_PER_S, 0x55C4)),  # language "und"
            _box(b"hdlr", pack(">8x4s13x", b"vide")),
            _box(b"minf", _box(b"vmhd", pack(">I8x", 1)), in_this_file, samples),
        )
        shown = _box(b"tkhd", pack(">I8xI24x36sII", 3, TRACK, IDENTITY, width << 16, height << 16))
        movie = _box(
            b"moov",
            _box(b"mvhd", pack(">12xI4xIH10x36s24xI", TICKS_PER_S, 1 << 16, 1 << 8, IDENTITY, TRACK + 1)),
            _box(b"trak", shown, media),
            _box(
                b"mvex",
                _box(b"mehd", pack(">B3xQ", 1, duration_ticks)),
                _box(b"trex", pack(">4xII12x", TRACK, 1)),
            ),
        )
        return _box(b"ftyp", b"iso5", bytes(4), b"iso5iso6mp41") + movie


def _box(kind: bytes, *parts: bytes) -> bytes:
    body = b"".join(parts)
    return pack(">I4s", 8 + len(body), kind) + body


CONTAINERS: dict[str, type[Container]] = {".avi": Avi, ".mkv": Matroska, ".mov": Mp4, ".mp4": Mp4}
