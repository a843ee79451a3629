"""Frames as a recording stores them. One decoder serves play and replay, so both see the same pixels."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.images import Image

QUALITY = 90


@dataclass(frozen=True, eq=False)
class JpegFrame(Frame):
    jpeg: bytes = field(repr=False)


def as_recorded(frame: Frame) -> JpegFrame:
    """The frame as a replay will see it. Track this one, on any thread, and record it afterwards."""
    if isinstance(frame, JpegFrame):
        return frame
    return decode(encode(frame.bgr), float(frame.time_s), frame.index)


def encode(bgr: Image) -> bytes:
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()


def decode(jpeg: bytes, time_s: float, index: int) -> JpegFrame:
    bgr = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert bgr is not None  # the bytes are our own, fresh or checked against their sum
    return JpegFrame(bgr, time_s, index, jpeg)
