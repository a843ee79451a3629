"""The three skin detectors, and their fusion."""

from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask
from gesture_solitaire.vision.arrays import above
from gesture_solitaire.vision.colour import BLACK_LEVEL, Planes, tint_distance

DIMMEST, BRIGHTEST = 0.4, 1.15
"""The shares of the tone's brightness over which skin keeps its hue. Highlights are paler."""
REACH, REACH_PER_LUMA = 11.0, 0.06
"""How far skin strays from its tone, in grey levels. Brighter skin strays farther."""
REDDISH = 3.0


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
    shade = ((seen.luma + BLACK_LEVEL) / (luma + BLACK_LEVEL)).clip(DIMMEST, BRIGHTEST)
    weight = (luma + 10) ** -0.5  # shading varies dark skin by fewer grey levels than pale skin
    return cv2.scaleAdd(np.abs(seen.luma - luma), weight, tint_distance(seen, red, blue, shade))


def detect_skin(bgr: Image, luma: Floats, from_skin: Floats, tone: Floats) -> SkinMasks:
    # A highlight takes the lamp's colour. Cut out, it would leave a notch that passes for a wrist.
    from_skin = from_skin - 0.4 * (luma - float(tone[0])).clip(0, 60)
    return SkinMasks(
        in_hsv_box(bgr), in_ycrcb_box(bgr), ~above(from_skin, REACH + REACH_PER_LUMA * float(tone[0]))
    )


def tone_of(seen: Planes, hand: Mask) -> Floats:
    """The mean colour in YCrCb: of the reddish part, if there is one, which leaves out a cuff."""
    reddish: Mask = hand & above(seen.red, REDDISH)
    if cv2.countNonZero(reddish) > 0.1 * cv2.countNonZero(hand):
        hand = reddish
    return np.array([cv2.mean(plane, hand)[0] for plane in seen])
