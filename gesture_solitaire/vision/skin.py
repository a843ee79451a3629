"""The talk's three skin detectors."""

from typing import NamedTuple

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask

TO_YCRCB = np.array([[0.114, 0.587, 0.299], [-0.081, -0.419, 0.5], [0.5, -0.331, -0.169]], np.float32)
"""From BGR. Chroma is centred on zero, so that less light scales all three planes alike."""
BLACK_LEVEL = 4.0
"""Added to both sides of a ratio of brightness, which would otherwise be all noise near black."""
DIMMEST, BRIGHTEST = 0.4, 1.15
"""The shares of the tone's brightness over which photographed skin keeps its hue. Highlights are paler."""
SPREAD, SPREAD_PER_LUMA = 11.0, 0.06
"""How far photographed skin strays from its tone, in grey levels. Brighter skin strays farther."""


class Planes(NamedTuple):
    luma: Floats
    red: Floats
    blue: Floats

    @classmethod
    def of(cls, bgr: Image) -> Planes:
        return cls(*cv2.split(cv2.transform(bgr.astype(np.float32, copy=False), TO_YCRCB)))


class SkinMasks(NamedTuple):
    hsv: Mask
    ycrcb: Mask
    distance: Mask


def detect_skin(bgr: Image, luma: Floats, from_skin: Floats, tone: Floats) -> SkinMasks:
    """Both boxes are the usual ones of the literature, and ignore intensity."""
    # Read as RGB, red lands mid-scale, so the hues from magenta to orange do not wrap round zero.
    hsv = cv2.inRange(cv2.cvtColor(bgr, cv2.COLOR_RGB2HSV), (95, 25, 0), (135, 190, 255))
    ycrcb = cv2.inRange(cv2.cvtColor(bgr, cv2.COLOR_BGR2YCrCb), (0, 133, 77), (255, 180, 130))
    # A highlight takes the lamp's colour. Cut out, it would leave a notch that passes for a wrist.
    from_skin = from_skin - 0.4 * (luma - float(tone[0])).clip(0, 60)
    return SkinMasks(hsv, ycrcb, ~above(from_skin, SPREAD + SPREAD_PER_LUMA * float(tone[0])))


def skin_distance(seen: Planes, tone: Floats) -> Floats:
    """How far each pixel is from a shade of `tone`, a YCrCb colour, in grey levels."""
    luma, red, blue = tone.tolist()
    shade = ((seen.luma + BLACK_LEVEL) / (luma + BLACK_LEVEL)).clip(DIMMEST, BRIGHTEST)
    weight = (luma + 10) ** -0.5  # shading varies dark skin by fewer grey levels than pale skin
    return cv2.scaleAdd(np.abs(seen.luma - luma), weight, tint_distance(seen, red, blue, shade))


def tint_distance(seen: Planes, red: Floats | float, blue: Floats | float, shade: Floats) -> Floats:
    """How far each pixel's chroma is from the given chroma under `shade` times the light."""
    return cv2.magnitude(seen.red - shade * red, seen.blue - shade * blue)


def tone_of(bgr: Image, hand: Mask) -> Floats:
    tone: Floats = TO_YCRCB @ cv2.mean(bgr, hand)[:3]
    return tone


def above(values: Floats, limit: float) -> Mask:
    mask: Mask = cv2.compare(values, float(limit), cv2.CMP_GT)  # type: ignore[call-overload]
    return mask
