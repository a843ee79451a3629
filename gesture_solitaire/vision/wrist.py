"""Where the arm joins the hand, and cutting it off there."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Mask, Point
from gesture_solitaire.shapes.signatures import unroll
from gesture_solitaire.vision.palm import Palm

ANGLES = 64
REACH_RADII = 4.0
STEPS = 40
CIRCLES = (1.2, 1.5, 1.7)
SIDEWAYS = 0.45
"""Rays whose cosine with the arm is under this may be on a thumb, and have no say."""
_TURN = np.linspace(0, 2 * np.pi, ANGLES, endpoint=False)
_RAYS = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
_CIRCLE_STEPS = [round(radii / REACH_RADII * STEPS) for radii in CIRCLES]


@dataclass(frozen=True)
class Wrist:
    middle: Point
    ends: tuple[Point, Point]
    direction: Point
    """The unit vector from the wrist to the palm."""


def find_wrist(arm: Mask, palm: Palm, direction: Point) -> Wrist:
    """The palm circle's tangent that faces where the arm crosses the grown circles."""
    polar = unroll(arm, palm.centre, REACH_RADII * palm.radius_px, ANGLES, STEPS, cv2.BORDER_REPLICATE)
    along = _RAYS @ direction
    behind = along < -SIDEWAYS
    crossing = polar[:, _CIRCLE_STEPS].min(axis=1) / 255
    beyond = polar[:, _CIRCLE_STEPS[-1] :].sum(axis=1) / (255 * (STEPS - _CIRCLE_STEPS[-1]))
    # The forearm has most say. The fingers and the given direction decide where it is out of sight.
    pull = 2 * beyond * (along > SIDEWAYS) + (crossing + 2 * beyond) * behind * along
    x, y = (pull @ _RAYS + direction).tolist()
    length = math.hypot(x, y)
    x, y = x / length, y / length
    middle = (palm.centre[0] - palm.radius_px * x, palm.centre[1] - palm.radius_px * y)
    on_arm = np.count_nonzero(polar[behind, _CIRCLE_STEPS[1]])
    half = CIRCLES[1] * palm.radius_px * math.sin(on_arm * math.pi / ANGLES)
    ends = ((middle[0] - half * y, middle[1] + half * x), (middle[0] + half * y, middle[1] - half * x))
    return Wrist(middle, ends, (x, y))


def cut_forearm(arm: Mask, wrist: Wrist) -> Mask:
    x, y = np.multiply(wrist.direction, sum(arm.shape))
    beyond = np.array([(-y, x), (y, -x), (y - x, -x - y), (-y - x, x - y)]) + wrist.middle
    return cv2.fillConvexPoly(arm.copy(), beyond.round().astype(np.int32), (0,))
