"""Signatures: a silhouette as seen from one point, as a short row of numbers."""

import functools

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask, Point


def unroll(
    mask: Mask,
    centre: Point,
    reach_px: float,
    angles: int = 64,
    steps: int = 42,
    border: int = cv2.BORDER_CONSTANT,
) -> Mask:
    """The mask in polar form: [angle, distance], with angles running clockwise from the x axis."""
    # Twice as quick as `cv2.warpPolar`, which builds its grid anew on every call.
    x, y = _unit_grid(angles, steps) * float(reach_px)
    return cv2.remap(mask, x + float(centre[0]), y + float(centre[1]), cv2.INTER_NEAREST, borderMode=border)


@functools.cache
def _unit_grid(angles: int, steps: int) -> Floats:
    turn = np.linspace(0, 2 * np.pi, angles, endpoint=False)[:, None]
    out = np.arange(steps) / steps
    return np.array([np.cos(turn) * out, np.sin(turn) * out], np.float32)


def angle_distance(polar: Mask) -> Floats:
    """For each angle, the distance to the object's farthest pixel, as a share of the reach."""
    steps = polar.shape[1]
    shares = np.arange(1, steps + 1, dtype=np.float32) / steps
    distances: Floats = ((polar > 0) * shares).max(axis=1)
    return distances


def circle_shares(polar: Mask, circles: int = 7) -> Floats:
    """The share of object pixels in each of the rings between evenly spaced concentric circles."""
    along = cv2.reduce(polar, 0, cv2.REDUCE_SUM, dtype=cv2.CV_32F)
    shares: Floats = along.reshape(circles, -1).sum(axis=1) * (circles / 255 / polar.size)
    return shares
