"""Fragmented MP4 (ISO/IEC 14496-12), with a fragment for each picture."""

from struct import pack

from gesture_solitaire.capture.containers.container import Container
from gesture_solitaire.capture.footage import USUAL_FPS

TICKS_PER_S = 30_000
USUAL_TICKS = round(TICKS_PER_S / USUAL_FPS)
TRACK = 1
IDENTITY = pack(">9I", 1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30)


class Mp4(Container):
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
