"""Matroska (RFC 9559), with a cluster for each picture."""

from struct import pack

from gesture_solitaire.capture.containers.container import Container
from gesture_solitaire.capture.footage import USUAL_FPS

EBML, DOC_TYPE, DOC_TYPE_VERSION, DOC_TYPE_READ_VERSION = 0x1A45DFA3, 0x4282, 0x4287, 0x4285
SEGMENT, INFO, TIMESTAMP_SCALE, DURATION = 0x18538067, 0x1549A966, 0x2AD7B1, 0x4489
MUXING_APP, WRITING_APP = 0x4D80, 0x5741
TRACKS, TRACK_ENTRY, TRACK_NUMBER, TRACK_UID, TRACK_TYPE, CODEC_ID = (
    0x1654AE6B,
    0xAE,
    0xD7,
    0x73C5,
    0x83,
    0x86,
)
VIDEO, PIXEL_WIDTH, PIXEL_HEIGHT = 0xE0, 0xB0, 0xBA
CLUSTER, TIMESTAMP, SIMPLE_BLOCK = 0x1F43B675, 0xE7, 0xA3
KEY_FRAME_OF_TRACK_1 = b"\x81\x00\x00\x80"


class Matroska(Container):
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
