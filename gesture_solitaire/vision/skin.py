"""The three skin detectors, and their fusion."""

from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask
from gesture_solitaire.vision.colour import BLACK_LEVEL, Planes, tint_distance

SKIN_LUMA_WEIGHT = 0.08
REDDISH = 3.0
DARKEST = 0.4
SKIN_REACH = 11.0
REACH_LUMA = 0.06


@dataclass(frozen=True)
class SkinMasks:
    hsv: Mask
    ycrcb: Mask
    distance: Mask

    def fused(self, foreground: Mask) -> Mask:
        return foreground & ((self.hsv & self.ycrcb) | self.distance)


def in_hsv_box(bgr: Image) -> Mask:
    """Hues from magenta through red to orange, at any intensity."""
    # Read as RGB, red lands mid-scale, so the box does not wrap round zero.
    return cv2.inRange(cv2.cvtColor(bgr, cv2.COLOR_RGB2HSV), (95, 25, 0), (135, 190, 255))


def in_ycrcb_box(bgr: Image) -> Mask:
    return cv2.inRange(cv2.cvtColor(bgr, cv2.COLOR_BGR2YCrCb), (0, 133, 77), (255, 180, 130))


def skin_distance(seen: Planes, tone: Floats) -> Floats:
    """How far each pixel is from a shade of `tone`, a YCrCb colour, in grey levels."""
    luma, red, blue = tone.tolist()
    shade = np.minimum(np.maximum((seen.luma + BLACK_LEVEL) * (1 / (luma + BLACK_LEVEL)), DARKEST), 1.15)
    return cv2.scaleAdd(np.abs(seen.luma - luma), SKIN_LUMA_WEIGHT, tint_distance(seen, red, blue, shade))


def detect_skin(bgr: Image, from_skin: Floats, tone: Floats) -> SkinMasks:
    return SkinMasks(
        in_hsv_box(bgr),
        in_ycrcb_box(bgr),
        cv2.compare(from_skin, SKIN_REACH + REACH_LUMA * float(tone[0]), cv2.CMP_LT),
    )


def tone_of(seen: Planes, hand: Mask) -> Floats:
    """The mean colour in YCrCb: of the reddish part, if there is one, which leaves out a cuff."""
    reddish = hand & cv2.compare(seen.red, REDDISH, cv2.CMP_GT)
    if cv2.countNonZero(reddish) > 0.1 * cv2.countNonZero(hand):
        hand = reddish
    return np.array([cv2.mean(plane, hand)[0] for plane in seen])
