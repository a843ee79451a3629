"""The palm: the largest circle inside the arm, near its far end."""

from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask, Point
from gesture_solitaire.vision.arrays import above

TAPER = 0.13
"""A forearm widens towards the elbow by less than this for each unit of length."""
SQUARELY = 0.85
"""The cosine of about 30 degrees."""
DIP = 0.82
"""A wrist narrows to less than this share of the hand's width."""
TO_WRIST_RADII, BLIND_RADII = 2.6, 1.45
"""How far back the palm may be from the first peak: with a wrist in sight, and without."""
CLIMBS, RISE = 2, 1.08
PLATEAU = 0.84


@dataclass(frozen=True)
class Palm:
    centre: Point
    radius_px: float


def distance_map(arm: Mask, direction: Point) -> Floats:
    """The arm is taken to go on past an edge that it comes squarely from, and to end at the others."""
    x, y = direction
    top, bottom, left, right = (int(inwards < SQUARELY) for inwards in (y, -y, x, -x))
    framed = cv2.copyMakeBorder(arm, top, bottom, left, right, cv2.BORDER_CONSTANT)
    distances = cv2.distanceTransform(framed, cv2.DIST_L2, 5)
    return distances[top : top + arm.shape[0], left : left + arm.shape[1]]


def find_palm(distances: Floats, direction: Point) -> Palm:
    height, width = distances.shape
    across = np.arange(width, dtype=np.float32) * (TAPER * direction[0])
    down = np.arange(height, dtype=np.float32)[:, None] * (TAPER * direction[1])
    thick = above(distances, 0.45 * cv2.minMaxLoc(distances)[1])
    x, y = cv2.minMaxLoc(distances + across + down, thick)[3]
    # A flat hand tapers so gently that this is still on the fingers. Climb while the ridge rises.
    for _ in range(CLIMBS):
        start = float(distances[y, x])
        rows, columns = _ridge(distances, x, y, direction)
        heights = distances[rows, columns]
        top = heights.argmax()
        x, y, radius = int(columns[top]), int(rows[top]), float(heights[top])
        if radius < RISE * start:
            break
    # The middle of the ridge's top is steadier than its highest pixel.
    weights = np.maximum(heights - PLATEAU * radius, 0)
    total = float(weights.sum())
    return Palm((float(weights @ columns) / total, float(weights @ rows) / total), radius)


def _ridge(distances: Floats, x: int, y: int, direction: Point) -> tuple[Floats, Floats]:
    """The rows and columns that are joined to this pixel and nearly as deep, as far back as the wrist."""
    start = float(distances[y, x])
    on_ridge = above(distances, DIP * start)
    cv2.floodFill(on_ridge, None, (x, y), (1,), flags=8)
    rows, columns = np.nonzero(on_ridge == 1)
    back = ((x - columns) * direction[0] + (y - rows) * direction[1]) / start
    if back.max() < TO_WRIST_RADII:
        return rows, columns
    near = back < BLIND_RADII  # no wrist stops it, and it runs on down the forearm
    return rows[near], columns[near]
