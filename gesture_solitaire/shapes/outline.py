"""Closed outlines. Inside this package a point (x, y) is the complex number x + iy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gesture_solitaire.images import Floats

Curve = NDArray[Any]
"""Complex points, evenly spaced round an outline in the direction that makes its area positive."""


def resample(outline: Floats, count: int) -> Curve:
    """`count` points round an (N, 2) outline, whichever way it runs."""
    points = np.ascontiguousarray(outline, np.float64).view(np.complex128).ravel()
    closed = np.concatenate((points, points[:1]))
    if np.vdot(closed[:-1], closed[1:]).imag < 0:
        closed = closed[::-1]
    along = np.concatenate(([0], np.abs(closed[1:] - closed[:-1]).cumsum()))
    return np.interp(np.arange(count) * (along[-1] / count), along, closed)
