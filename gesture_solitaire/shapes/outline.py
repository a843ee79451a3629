"""Closed outlines. Inside this package a point (x, y) is often the complex number x + iy."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from gesture_solitaire.images import Floats, Mask

type Curve = NDArray[Any]
"""Complex points, evenly spaced round an outline in the direction that makes its area positive."""

SOFT_RADIUS_PX = 75
SOFT_BLUR_PX = 3


def resample(outline: Floats, count: int) -> Curve:
    """`count` points round an (N, 2) outline, whichever way it runs."""
    points = np.ascontiguousarray(outline, np.float64).view(np.complex128).ravel()
    closed = np.concatenate((points, points[:1]))
    if np.vdot(closed[:-1], closed[1:]).imag < 0:
        closed = closed[::-1]
    along = np.concatenate(([0], np.abs(closed[1:] - closed[:-1]).cumsum()))
    return np.asarray(np.interp(np.arange(count) * (along[-1] / count), along, closed))


def smooth(outline: Floats) -> Floats:
    """A pixel outline without its staircase, which makes slanting edges up to 8% too long."""
    wrapped = np.concatenate((outline[-3:], outline, outline[:3])).astype(np.float32)
    return cv2.GaussianBlur(wrapped, (1, 7), 1.2)[3:-3]


def soften(outline: Floats) -> Floats:
    """The outline at a standard size, without the hairs and slits that a small picture would lose.

    One hair shifts every later point along the outline, and so changes every Fourier descriptor.
    """
    centre, radius = cv2.minEnclosingCircle(outline.astype(np.float32))
    middle = SOFT_RADIUS_PX + 4 * SOFT_BLUR_PX
    sixteenths = 16 * ((outline - centre) * (SOFT_RADIUS_PX / radius) + middle)
    canvas = np.zeros((2 * middle, 2 * middle), np.uint8)
    cv2.fillPoly(canvas, [sixteenths.astype(np.int32)], 255, shift=4)
    blurred = cv2.GaussianBlur(canvas, (0, 0), SOFT_BLUR_PX)
    # A low level keeps thin limbs joined to the body.
    return smooth(outlines((blurred > blurred.max() // 4).view(np.uint8))[0])


def outlines(mask: Mask) -> list[Floats]:
    """The (N, 2) pixels round each of a mask's objects, largest first."""
    found, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return [outline.reshape(-1, 2) for outline in sorted(found, key=cv2.contourArea, reverse=True)]


def tangents(curve: Curve) -> Curve:
    """The direction of travel at each point, with length 1."""
    return np.asarray(np.exp(1j * np.angle(np.roll(curve, -1) - np.roll(curve, 1))))
