"""Pictures in YCrCb, split into planes, and how far one colour is from a shade of another."""

from typing import NamedTuple

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image

TO_YCRCB = np.array([[0.114, 0.587, 0.299], [-0.081, -0.419, 0.5], [0.5, -0.331, -0.169]], np.float32)
"""From BGR. Chroma is centred on zero, so that less light scales all three planes alike."""
FROM_YCRCB = np.linalg.inv(TO_YCRCB)
BLACK_LEVEL = 4.0
"""Added to both sides of a ratio of brightness, which would otherwise be all noise near black."""


class Planes(NamedTuple):
    luma: Floats
    red: Floats
    blue: Floats


def planes(bgr: Image) -> Planes:
    return Planes(*cv2.split(cv2.transform(bgr.astype(np.float32, copy=False), TO_YCRCB)))


def tint_distance(seen: Planes, red: Floats | float, blue: Floats | float, shade: Floats) -> Floats:
    """How far each pixel's chroma is from the given chroma under `shade` times the light."""
    return cv2.magnitude(seen.red - shade * red, seen.blue - shade * blue)


def colour_distance(seen: Planes, luma: Floats | float, red: Floats | float, blue: Floats | float) -> Floats:
    """Mostly of chroma, which light changes least."""
    return cv2.scaleAdd(np.abs(seen.luma - luma), 0.04, cv2.magnitude(seen.red - red, seen.blue - blue))


def relit(tone: Floats, gain_bgr: Floats) -> Floats:
    """A YCrCb colour under another light."""
    changed: Floats = TO_YCRCB @ (gain_bgr * (FROM_YCRCB @ tone))
    return changed
