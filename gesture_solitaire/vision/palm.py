"""The palm: the largest circle inside the arm, near its far end."""

from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask, Point

TAPER = 0.13
"""A forearm widens towards the elbow by less than this for each unit of length, and a hand by more."""
PLATEAU = 0.88
CLIMB = 0.8


@dataclass(frozen=True)
class Palm:
    centre: Point
    radius_px: float


def distance_map(arm: Mask) -> Floats:
    return cv2.distanceTransform(arm, cv2.DIST_L2, 5)


def find_palm(distances: Floats, direction: Point) -> Palm:
    height, width = distances.shape
    across = np.arange(width, dtype=np.float32) * (TAPER * direction[0])
    down = np.arange(height, dtype=np.float32)[:, None] * (TAPER * direction[1])
    thick = cv2.compare(distances, 0.45 * cv2.minMaxLoc(distances)[1], cv2.CMP_GE)
    x, y = cv2.minMaxLoc(distances + across + down, thick)[3]
    # The peak is often a ridge. The middle of its top is steadier than its highest pixel.
    reach = max(round(CLIMB * float(distances[y, x])), 2)
    left, top = max(x - reach, 0), max(y - reach, 0)
    near = distances[top : y + reach + 1, left : x + reach + 1]
    radius = cv2.minMaxLoc(near)[1]
    moments = cv2.moments(np.maximum(near - PLATEAU * radius, 0))
    return Palm((left + moments["m10"] / moments["m00"], top + moments["m01"] / moments["m00"]), radius)
