"""The shape in which a video's pictures are meant to be shown.

OpenCV ignores non-square pixels, and squeezes every picture into the size of the first, with no sign that a
phone was turned. Only the undecoded packets tell.
"""

import io
import struct
from collections.abc import Iterator

import cv2

from gesture_solitaire.images import Image, stated_size

type Size = tuple[int, int]

JPEG = b"MJPG"
SELF_CONTAINED = (b"H264", b"HEVC", b"FMP4", b"MPG1", b"MPG2")
"""Codecs whose packets, end to end, make a video file."""
IN_IVF = (b"VP80", b"VP90", b"AV01")


def open_video(file: io.BufferedIOBase, *settings: int) -> cv2.VideoCapture:
    return cv2.VideoCapture(file, cv2.CAP_FFMPEG, list(settings))  # type: ignore[call-overload, no-any-return]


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
            if not own and codec in SELF_CONTAINED:  # RTSP may send the codec's settings once, beforehand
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
    if codec in IN_IVF:
        key_packet = struct.pack("<4s2xH4s4xII8xI8x", b"DKIF", 32, codec, 30, 1, len(key_packet)) + key_packet
    size = shown_size(open_video(io.BytesIO(key_packet), cv2.CAP_PROP_N_THREADS, 1))
    return size if min(size) > 0 else None
