"""Signatures: a silhouette as seen from one point, as a short row of numbers."""

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask, Point


def unroll(mask: Mask, centre: Point, reach_px: float, angles: int = 64, steps: int = 42) -> Mask:
    """The mask in polar form: [angle, distance], with angles running clockwise from the x axis."""
    flags = cv2.WARP_POLAR_LINEAR | cv2.WARP_FILL_OUTLIERS | cv2.INTER_NEAREST
    return cv2.warpPolar(mask, (steps, angles), centre, reach_px, flags)


def angle_distance(polar: Mask) -> Floats:
    """For each angle, the distance to the object's farthest pixel, as a share of the reach."""
    steps = polar.shape[1]
    shares = np.arange(1, steps + 1, dtype=np.float32) / steps
    distances: Floats = ((polar > 0) * shares).max(axis=1)
    return distances


def circle_shares(polar: Mask, circles: int = 7) -> Floats:
    """The share of object pixels in each of the rings between evenly spaced concentric circles."""
    along = polar.mean(axis=0, dtype=np.float32) / 255
    shares: Floats = along.reshape(circles, -1).mean(axis=1)
    return shares
