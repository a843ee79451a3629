"""Finding the hand as the talk does, with no network: it is the largest cleaned region of skin."""

import math
from collections.abc import Set

import cv2
import numpy as np

from gesture_solitaire.images import Image
from gesture_solitaire.shapes.outline import outlines
from gesture_solitaire.vision.background import BackgroundModel, difference, noise_floor
from gesture_solitaire.vision.close_up import shrink
from gesture_solitaire.vision.finder import CERTAIN, Detection
from gesture_solitaire.vision.hand import Stage
from gesture_solitaire.vision.segmentation import segment
from gesture_solitaire.vision.silhouette import far_end
from gesture_solitaire.vision.skin import Planes, above, tone_of

CLOSEST_PERCENT = 10
"""The talk takes this share of the foreground, nearest to skin, as skin."""
SKIN_CHROMA = (0.15, -0.12)
"""The middle of the YCrCb box, over the brightness of average skin."""
LEAST_RADIUS_PX, STRAP_PX = 5, 13
"""In a picture of about 320x240: the smallest palm, and the widest strap."""


def largest_region(frame: Image, model: BackgroundModel, without: Set[Stage]) -> Detection | None:
    picture, factor = shrink(frame)
    known, seen = model.expected(), Planes.of(picture)
    changed = above(cv2.blur(difference(seen, Planes.of(known)), (5, 5)), 3 * noise_floor(model.noise))
    changed = cv2.erode(changed, np.ones((5, 5), np.uint8))
    if cv2.countNonZero(changed) < LEAST_RADIUS_PX**2:
        return None
    from_skin = cv2.magnitude(
        seen.red / (seen.luma + 1) - SKIN_CHROMA[0], seen.blue / (seen.luma + 1) - SKIN_CHROMA[1]
    )
    closest = changed & ~above(from_skin, float(np.percentile(from_skin[changed > 0], CLOSEST_PERCENT)))
    parts = segment(picture, known, model.noise, tone_of(picture, closest), None, without)
    # A watch strap must not part the hand from its forearm, which is the larger.
    if not (regions := outlines(cv2.morphologyEx(parts.cleaned, cv2.MORPH_CLOSE, np.ones((STRAP_PX,) * 2)))):
        return None
    region = cv2.drawContours(np.zeros_like(changed), regions, 0, (255,), cv2.FILLED)

    # The arm comes from where the foreground is nearest to an edge, even if a sleeve parts the skin from it.
    arm = cv2.findNonZero(changed).reshape(-1, 2)
    insets = np.minimum(arm, changed.shape[::-1] - arm).min(axis=1)
    x, y = (regions[0].mean(axis=0) - arm[insets < insets.min() + 3].mean(axis=0)).tolist()
    direction = (x / (math.hypot(x, y) or 1), y / (math.hypot(x, y) or 1))
    palm = far_end(region, direction)
    found = Detection(palm.centre, palm.radius_px, direction, CERTAIN).moved(np.eye(2, 3) * factor)
    return found if palm.radius_px >= LEAST_RADIUS_PX else None
