"""The palm: the largest circle inside the arm, near its far end."""

from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask, Point

TAPER = 0.13
"""A forearm widens towards the elbow by less than this for each unit of length, and a hand by more."""
PLATEAU = 0.84
CLIMB = 1.5
DIP = 0.82


@dataclass(frozen=True)
class Palm:
    centre: Point
    radius_px: float


def distance_map(arm: Mask, direction: Point) -> Floats:
    """The arm is taken to go on past the edge that it comes from, and to end at the others."""
    x, y = direction
    entry = int(np.argmax([y, -y, x, -x]))
    top, bottom, left, right = (int(side != entry) for side in range(4))
    framed = cv2.copyMakeBorder(arm, top, bottom, left, right, cv2.BORDER_CONSTANT)
    return cv2.distanceTransform(framed, cv2.DIST_L2, 5)[top : top + arm.shape[0], left : left + arm.shape[1]]


def find_palm(distances: Floats, direction: Point) -> Palm:
    height, width = distances.shape
    across = np.arange(width, dtype=np.float32) * (TAPER * direction[0])
    down = np.arange(height, dtype=np.float32)[:, None] * (TAPER * direction[1])
    thick = cv2.compare(distances, 0.45 * cv2.minMaxLoc(distances)[1], cv2.CMP_GE)
    x, y = cv2.minMaxLoc(distances + across + down, thick)[3]
    # A flat hand tapers so gently that this is too near the fingers. Climb on, but not past a wrist.
    reach = max(round(CLIMB * float(distances[y, x])), 2)
    left, top = max(x - reach, 0), max(y - reach, 0)
    near = distances[top : y + reach + 1, left : x + reach + 1]
    ridges = cv2.connectedComponents(cv2.compare(near, DIP * float(distances[y, x]), cv2.CMP_GE))[1]
    ridge = near * (ridges == ridges[y - top, x - left])
    radius = cv2.minMaxLoc(ridge)[1]
    # The middle of the ridge's top is steadier than its highest pixel.
    moments = cv2.moments(np.maximum(ridge - PLATEAU * radius, 0))
    return Palm((left + moments["m10"] / moments["m00"], top + moments["m01"] / moments["m00"]), radius)
