"""Array types, and picture files under any name."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from gesture_solitaire.errors import UserError

# OpenCV's stubs do not carry element types through, so these aliases document rather than enforce.
Image = NDArray[Any]
"""8-bit, [row, column] or [row, column, BGR]."""
Mask = NDArray[Any]
"""8-bit, [row, column]: 255 on the object and 0 off it."""
Floats = NDArray[Any]
Point = tuple[float, float]
"""(x, y), with y growing downwards."""


def read_image(path: Path, flags: int = cv2.IMREAD_COLOR) -> Image:
    # Python moves the bytes: `cv2.imread` fails on non-ASCII paths on Windows (opencv/opencv#4292).
    data = np.frombuffer(path.read_bytes(), np.uint8)
    image = cv2.imdecode(data, flags) if data.size else None
    if image is None:
        raise UserError(f"{path} is not a picture that can be read.")
    return image


def encode_png(image: Image) -> bytes:
    return cv2.imencode(".png", image)[1].tobytes()
