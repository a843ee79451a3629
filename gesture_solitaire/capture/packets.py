"""The shape in which a video's pictures are meant to be shown.

OpenCV ignores non-square pixels, and squeezes every picture into the size of the first, with no sign that a
phone was turned. Only the undecoded packets tell.
"""

import io
import struct
from collections.abc import Iterable, Iterator
from itertools import chain

import cv2

from gesture_solitaire.images import Image, stated_size

type Size = tuple[int, int]

JPEG = b"MJPG"
RESIZABLE = (b"H264", b"HEVC", b"VP80", b"VP90", b"AV01", b"FMP4", b"MPG1", b"MPG2")
"""With `JPEG`, the codecs whose pictures can change size at a key frame."""
ONE_THREAD = (cv2.CAP_PROP_N_THREADS, 1)
"""Each further decoding thread holds back one frame."""


def open_video(file: io.BufferedIOBase, *settings: int) -> cv2.VideoCapture:
    return cv2.VideoCapture(file, cv2.CAP_FFMPEG, list(settings))  # type: ignore[call-overload, no-any-return]


def decoder(codec: bytes, packets: Iterable[bytes]) -> cv2.VideoCapture:
    """Reads them as they come, wrapped as IVF, the simplest container.

    They are stamped a minute apart, so that FFmpeg stops studying the stream at once, and starts to play it.
    """
    if codec == b"HEVC":  # IVF has no tag for it. Bare, it needs a delimiter to show each picture at once.
        return open_video(_Pipe(packet + b"\0\0\0\1\x46\x01\x50" for packet in packets), *ONE_THREAD)
    header = struct.pack("<4s2xH4s4xII8x", b"DKIF", 32, codec, 1, 60)
    frames = (struct.pack("<IQ", len(packet), minute) + packet for minute, packet in enumerate(packets))
    return open_video(_Pipe(chain([header], frames)), *ONE_THREAD)


def codec_of(capture: cv2.VideoCapture) -> bytes:
    return (int(capture.get(cv2.CAP_PROP_FOURCC)) % 2**32).to_bytes(4, "little").upper()


def shown_size(capture: cv2.VideoCapture) -> Size:
    """Of the first picture, before any rotation, with one side stretched to make its pixels square."""
    width, height = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
    if is_sideways(capture):
        width, height = height, width
    aspect = capture.get(cv2.CAP_PROP_SAR_NUM) / (capture.get(cv2.CAP_PROP_SAR_DEN) or 1)
    aspect = aspect if 1 / 4 <= aspect <= 4 else 1  # 0 when unknown
    return round(width * max(aspect, 1)), round(height / min(aspect, 1))


def is_sideways(capture: cv2.VideoCapture) -> bool:
    """Whether OpenCV gives each picture a quarter turn, as the file asks."""
    return capture.get(cv2.CAP_PROP_ORIENTATION_META) % 180 == 90


def resized(picture: Image, size: Size) -> Image:
    return (
        picture if picture.shape[1::-1] == size else cv2.resize(picture, size, interpolation=cv2.INTER_CUBIC)
    )


def sized_packets(capture: cv2.VideoCapture) -> Iterator[tuple[bytes, Size]]:
    """Each packet from the first key frame on, with its shown size. The capture must not have been read."""
    capture.set(cv2.CAP_PROP_FORMAT, -1)
    codec, opening_size = codec_of(capture), shown_size(capture)
    size = first = None
    while capture.grab():
        packet = _bytes(capture, 0)
        if codec == JPEG or capture.get(cv2.CAP_PROP_LRF_HAS_KEY_FRAME):
            own = _own_size(packet, codec)
            if not own and codec != JPEG:  # RTSP may send the codec's settings once, beforehand
                packet = _bytes(capture, int(capture.get(cv2.CAP_PROP_CODEC_EXTRADATA_INDEX))) + packet
            first = first or own
            # A container can overrule the pixels' shape, but only for the size with which it began.
            size = opening_size if own == first else own or size
        if size:
            yield packet, size


def _bytes(capture: cv2.VideoCapture, channel: int) -> bytes:
    data = capture.retrieve(flag=channel)[1]
    return b"" if data is None else data.tobytes()


def _own_size(key_packet: bytes, codec: bytes) -> Size | None:
    """Found by opening it as a video of one picture."""
    if codec == JPEG:
        return stated_size(key_packet)
    size = shown_size(decoder(codec, [key_packet]))
    return size if min(size) > 0 else None


class _Pipe(io.BufferedIOBase):
    """A file that hands over what it has, without waiting for more."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._piece = pieces, io.BytesIO()

    def read(self, size: int | None = -1) -> bytes:
        if not (data := self._piece.read(size)):
            self._piece = io.BytesIO(next(self._pieces, b""))
            data = self._piece.read(size)
        return data

    def seek(self, offset: int, whence: int = 0) -> int:
        return -1
