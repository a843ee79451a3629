"""Features from Parker's talk for shapes that have a right way up, such as digits and graphs.

Each takes the small grey square that `straighten` makes.
"""

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask

SIDE = 32
SPREADS = 2.1
"""How many standard deviations of the shape reach from the square's middle to its edge."""
DIRECTIONS = 8


def straighten(mask: Mask) -> Floats:
    """The shape centred, sized and cured of its slant: 1 on it and 0 off it."""
    moments = cv2.moments(mask, binaryImage=True)
    area = moments["m00"]
    xx, xy, yy = moments["mu20"] / area + 0.25, moments["mu11"] / area, moments["mu02"] / area + 0.25
    slant = xy / yy
    spreads = np.sqrt([xx - slant * xy, yy])
    # A narrow shape is widened only part of the way, so that a 1 stays unlike an 8.
    across, down = np.sqrt(spreads * spreads.max()) * 2 * SPREADS / SIDE
    linear = np.array([[across, slant * down], [0, down]])
    origin = np.array([moments["m10"], moments["m01"]]) / area - linear.sum(axis=1) * (SIDE - 1) / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(mask.astype(np.float32) / 255, np.c_[linear, origin], (SIDE, SIDE), flags=flags)


def template(square: Floats) -> Floats:
    """The shape itself, blurred."""
    return _zones(square, 8)


def profiles(square: Floats) -> Floats:
    """How far in the shape lies from each of the four margins, and its projections on both axes."""
    depths = [beyond.mean(axis=axis) for beyond, axis in zip(_beyond(square), (0, 0, 1, 1), strict=True)]
    rows = np.array([*depths, square.mean(axis=0), square.mean(axis=1)])
    return np.asarray(rows.reshape(-1, 2).mean(axis=1))


def slope_histograms(square: Floats) -> Floats:
    """How much of the boundary faces each way, zone by zone."""
    soft = cv2.GaussianBlur(square, (0, 0), 0.8)
    strength, angle = cv2.cartToPolar(cv2.Sobel(soft, -1, 1, 0), cv2.Sobel(soft, -1, 0, 1))
    apart = (
        angle * (DIRECTIONS / (2 * np.pi)) - np.arange(DIRECTIONS, dtype=np.float32)[:, None, None]
    ) % DIRECTIONS
    shares = np.maximum(1 - np.minimum(apart, DIRECTIONS - apart), 0)
    return np.sqrt(_zones(strength * shares, 5))


def convex_deficiencies(square: Floats) -> Floats:
    """Where the convex hull is empty, zone by zone, sorted by which way each gap opens, if any."""
    solid = square >= square.max() / 2
    hull = cv2.fillConvexPoly(np.zeros_like(square), cv2.convexHull(cv2.findNonZero(solid.view(np.uint8))), 1)
    shut = _beyond(square)
    gaps = (hull * (1 - square)) * np.array([*(1 - shut), shut.min(axis=0)])
    return np.sqrt(_zones(gaps, 5))


def outline_measures(square: Floats) -> Floats:
    """For each level section: its leftmost and rightmost points, greatest slopes and greatest thickness."""
    from_left, from_right = _beyond(square)[2:].mean(axis=2)
    edges = np.array([from_left, from_right])
    slopes = np.gradient(edges, axis=1).clip(-0.15, 0.15) * 2
    width = np.maximum(from_left + from_right - 1, 0)
    measures = np.array([*edges, *slopes, *-slopes, square.mean(axis=1), width])
    return np.asarray(measures.reshape(-1, 2).max(axis=1))


def _beyond(square: Floats) -> Floats:
    """Whether the shape has been met on the way in from the top, the bottom, the left and the right."""
    met = np.maximum.accumulate
    return np.array([met(square), met(square[::-1])[::-1], met(square, 1), met(square[:, ::-1], 1)[:, ::-1]])


def _zones(squares: Floats, count: int) -> Floats:
    """Sums over count by count zones, which overlap so that a small shift makes a small change."""
    offsets = (np.arange(SIDE) + 0.5) * (count / SIDE) - (np.arange(count)[:, None] + 0.5)
    pool = np.exp(-2 * offsets**2)
    return np.asarray((pool @ squares @ pool.T).ravel())
