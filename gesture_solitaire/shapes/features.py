"""Features from Parker's talk that stay the same when a shape turns."""

import cv2
import numpy as np

from gesture_solitaire.images import Floats
from gesture_solitaire.shapes import fourier, signatures
from gesture_solitaire.shapes.outline import soften
from gesture_solitaire.shapes.silhouette import Shape


def circularity(outline: Floats) -> float:
    """Perimeter squared over 4π times the area: 1 for a circle, and more for anything else."""
    return cv2.arcLength(outline, closed=True) ** 2 / (4 * np.pi * _area(outline))


def rectangularity(outline: Floats) -> float:
    """The share that the shape fills of the smallest rectangle round it, at any angle."""
    return _area(outline) / _area(cv2.boxPoints(cv2.minAreaRect(outline)))


def convexity(outline: Floats) -> float:
    """The convex hull's area over the shape's."""
    return _area(cv2.convexHull(outline)) / _area(outline)


def elongation(outline: Floats) -> float:
    """The length of the smallest rectangle round the shape, over its width."""
    width, length = sorted(max(side, 1) for side in cv2.minAreaRect(outline)[1])
    return length / width


def scalars(shape: Shape) -> Floats:
    """The four ratios above, as logarithms. Circularity is the hull's, which a ragged edge does not move."""
    outline = shape.outline
    return np.log(
        [
            circularity(cv2.convexHull(outline)),
            rectangularity(outline),
            convexity(outline),
            elongation(outline),
        ]
    )


def moments(shape: Shape) -> Floats:
    """Hu's seven invariants, brought to like sizes, and without the sign that mirroring flips."""
    invariants = np.abs(cv2.HuMoments(cv2.moments(shape.mask, binaryImage=True)).ravel())
    spread = invariants[0] + fourier.TINY
    roots = invariants[1:] ** (1 / np.array([2, 2, 2, 4, 3, 4]))
    return np.array([np.log(spread), *(roots / spread ** np.array([1, 1.5, 1.5, 1.5, 4 / 3, 1.5]))])


def descriptors(shape: Shape) -> Floats:
    return fourier.descriptors(soften(shape.outline))


def signature(shape: Shape) -> Floats:
    """The angle-distance signature from the centroid, as the strengths of its harmonics."""
    distances = signatures.angle_distance(_unrolled(shape))
    return np.abs(np.fft.rfft(distances, norm="forward"))[:16]


def circles(shape: Shape) -> Floats:
    """How full each ring round the centroid is. Unlike the outline's features, it sees holes."""
    return signatures.circle_shares(_unrolled(shape), circles=14)


def _area(outline: Floats) -> float:
    return max(cv2.contourArea(outline), 1)


def _unrolled(shape: Shape) -> Floats:
    points = cv2.findNonZero(shape.mask).reshape(-1, 2)
    x, y = points.mean(axis=0)
    return signatures.unroll(shape.mask, (x, y), np.hypot(*(points - (x, y)).T).max() + 1)
