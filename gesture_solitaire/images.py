"""Array types, and picture files under any name."""

import struct
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from gesture_solitaire.errors import UserError
from gesture_solitaire.limits import MAX_PICTURE_BYTES, MAX_PIXELS

# OpenCV's stubs do not carry element types through, so these aliases document rather than enforce.
type Image = NDArray[Any]
"""8-bit, [row, column] or [row, column, BGR]."""
type Mask = NDArray[Any]
"""8-bit, [row, column]: 255 on the object and 0 off it."""
type Floats = NDArray[Any]
type Point = tuple[float, float]
"""(x, y), with y growing downwards."""

JPEG_SUFFIXES = {".jpg", ".jpeg", ".jpe", ".jfif"}
NETPBM_SUFFIXES = {".pbm", ".pgm", ".ppm", ".pnm"}
PICTURE_SUFFIXES = (
    {".avif", ".bmp", ".gif", ".jp2", ".png", ".tif", ".tiff", ".webp"} | JPEG_SUFFIXES | NETPBM_SUFFIXES
)
UNREADABLE_SUFFIXES = {".heic", ".heif", ".hif", ".jxl", ".psd", ".svg", ".tga", ".exr"} | {
    ".arw",
    ".cr2",
    ".cr3",
    ".dng",
    ".nef",
    ".orf",
    ".raf",
    ".raw",
    ".rw2",
}


def read_image(path: Path, flags: int = cv2.IMREAD_COLOR) -> Image:
    """Raises UserError for whatever is wrong with the file."""
    limits = f"{MAX_PIXELS // 10**6} megapixels and {MAX_PICTURE_BYTES // 10**6} MB"
    too_large = UserError(f"{path} is too large: the limits are {limits}.")
    try:
        if path.stat().st_size > MAX_PICTURE_BYTES:
            raise too_large
        # Python moves the bytes: `cv2.imread` fails on non-ASCII paths on Windows (opencv/opencv#4292).
        data = np.frombuffer(path.read_bytes(), np.uint8)
        image = cv2.imdecode(data, flags) if data.size else None
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from error
    except cv2.error as error:  # it raises only when the header's size is out of bounds
        raise too_large from error
    if image is None:
        raise UserError(f"{path} is not a picture that can be read.")
    if image.shape[0] * image.shape[1] > MAX_PIXELS:
        raise too_large
    return image


def stated_size(data: bytes) -> tuple[int, int] | None:
    """The width and height in the header of a JPEG or a PNG, without the cost of decoding it."""
    if data.startswith(b"\x89PNG") and len(data) >= 24:
        return struct.unpack_from(">II", data, 16)
    place = 2 if data.startswith(b"\xff\xd8") else len(data)
    while place + 9 <= len(data):
        marker, length, height, width = struct.unpack_from(">HHxHH", data, place)
        if marker in (0xFFC0, 0xFFC1, 0xFFC2):  # the start of the frame
            return (width, height) if width and height else None
        place += 2 + length
    return None


def encode_png(image: Image) -> bytes:
    return cv2.imencode(".png", image)[1].tobytes()
