"""The project's own drawn hand. Lengths are in palm radii, from the palm's centre; the fingers point up."""

import math
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from gesture_solitaire.images import Mask, Point

Joint = tuple[float, float, float]
"""x, y and half-width."""

# From the index to the little finger of a right hand seen from above.
KNUCKLES = ((-0.66, -0.98), (-0.21, -1.08), (0.24, -1.02), (0.67, -0.84))
FINGER_LENGTHS = (0.92, 1.0, 0.94, 0.76)
FAN_DEGREES = (-13, -2, 10, 27)
FOREARM_LENGTH = 22.0
SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class Pose:
    grip: float = 0.0
    """From 0, flat, to 1, a fist."""
    spread: float = 0.6
    """From 0, fingers together, to 1, splayed."""
    thumb: float = 0.6
    """From 0, against the hand, to 1, stuck out."""
    thumb_length: float = 1.0
    finger_length: float = 1.65
    fist_length: float = 0.1
    """How far the curled fingers still reach past the knuckles."""
    knuckle_width: float = 1.0
    wrist_width: float = 1.45
    forearm_width: float = 2.0
    left: bool = False


def limbs(pose: Pose) -> list[list[Joint]]:
    """The forearm, the palm, the thumb and four fingers, each as a chain of joints."""
    wrist = pose.wrist_width / 2
    elbow = pose.forearm_width / 2
    chains = [
        [(0.0, FOREARM_LENGTH, elbow * 1.1), (0.0, 6.0, elbow), (0.0, 1.5, wrist), (0.0, 1.0, wrist)],
        [(0.0, 1.0, wrist), (0.0, 0.1, 0.97), (0.0, -0.25, 0.95)],
        _thumb(pose),
        *(_finger(pose, index) for index in range(4)),
    ]
    side = -1 if pose.left else 1
    return [[(side * x, y, width) for x, y, width in chain] for chain in chains]


def _finger(pose: Pose, index: int) -> list[Joint]:
    x, y = KNUCKLES[index][0] * pose.knuckle_width, KNUCKLES[index][1]
    flat = math.cos(pose.grip * math.pi / 2)  # a bending finger is foreshortened
    length = FINGER_LENGTHS[index] * (pose.fist_length + (pose.finger_length - pose.fist_length) * flat)
    angle = math.radians(FAN_DEGREES[index] * pose.spread * flat) - 0.12 * x * (1 - pose.spread)
    tip = (x + length * math.sin(angle), y - length * math.cos(angle), 0.24 - 0.06 * flat)
    return [(x * 0.9, -0.3, 0.3), (x, y, 0.25), tip]


def _thumb(pose: Pose) -> list[Joint]:
    out = pose.thumb * (1 - 0.8 * pose.grip)
    first, second = math.radians(24 + 26 * out), math.radians(-4 + 55 * out - 20 * pose.grip)
    x, y = -0.45 - 1.05 * math.sin(first), 0.7 - 1.05 * math.cos(first)
    length = pose.thumb_length * (1 - 0.3 * pose.grip)
    return [
        (-0.38, 0.7, 0.44),
        (x, y, 0.28),
        (x - length * math.sin(second), y - length * math.cos(second), 0.2),
    ]


def draw_limb(canvas: Mask, chain: list[Joint], palm: Point, radius_px: float) -> None:
    turn = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    rings = [(circle * width + (x, y)) * radius_px + palm for x, y, width in chain]
    for pair in pairwise(rings):
        hull = cv2.convexHull((np.vstack(pair) * 2**SUBPIXEL_BITS).astype(np.int32))
        cv2.fillConvexPoly(canvas, hull, (255,), cv2.LINE_8, SUBPIXEL_BITS)


def silhouette(pose: Pose, size: tuple[int, int], palm: Point, radius_px: float) -> Mask:
    canvas = np.zeros(size[::-1], np.uint8)
    for chain in limbs(pose):
        draw_limb(canvas, chain, palm, radius_px)
    return canvas
