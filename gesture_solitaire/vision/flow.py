"""Optical flow: how far the skin of a hand has slid since the last frame.

It carries a track between close looks, and steadies the pointer: the palm's centre comes from the outline,
and jumps when that flickers or the fingers close. The skin's own pattern does neither.
"""

import math

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Point
from gesture_solitaire.vision.finder import Detection

PATCH_RADII, BEHIND_RADII = 0.55, 0.25
"""Half the patch's side, and how far behind the palm's centre it lies: clear of knuckles and background."""
SEARCH_RADII = 0.55
"""An arm that accelerates like a falling stone strays less than this from its course in a frame."""
SEEN_RADIUS_PX = 14
"""The picture is shrunk by a whole factor until the palm is about this large, which keeps its creases."""
LEAST_LIKENESS, LIKENESS_DROP = 0.7, 0.08
"""Correlation with the match, tuned on real closings. A sudden drop means that the hand has changed shape."""
RENEW_RADII = 0.1
"""A resting hand is compared with one patch throughout, so that small errors do not add up to a drift."""
BORDER_PX = 2


class OpticalFlow:
    def __init__(self, frame_bgr: Image, hand: Detection) -> None:
        self._patch = _Patch(frame_bgr, hand)
        self._likeness = 0.0

    def follow(self, frame_bgr: Image, expected: Point) -> Point | None:
        """The slide in the frame's pixels, or None if the skin is not found near the expected one."""
        least = max(LEAST_LIKENESS, self._likeness - LIKENESS_DROP)
        place, likeness = self._patch.find(frame_bgr, expected)
        if place is None or likeness < least:
            return None
        self._likeness = likeness
        return self._patch.move(place)

    def settle(self, frame_bgr: Image, hand: Detection, was_followed: bool) -> None:
        """Call it once the hand's place in this frame is known."""
        if not was_followed:
            self._likeness = 0.0
        if not was_followed or self._patch.travel_px > RENEW_RADII * hand.radius_px:
            self._patch = _Patch(frame_bgr, hand)


class _Patch:
    """Places are in its own pixels, each `_unit` of the frame's."""

    def __init__(self, frame_bgr: Image, hand: Detection) -> None:
        self._unit = max(1, round(hand.radius_px / SEEN_RADIUS_PX))
        radius = hand.radius_px / self._unit
        self._half = max(2, round(PATCH_RADII * radius)) + BORDER_PX
        self._reach = max(2, round(SEARCH_RADII * radius))
        palm = np.divide(hand.palm, self._unit)
        self._start = self._place = (palm - np.multiply(hand.direction, BEHIND_RADII * radius)).round()
        self._skin = _grey_square(frame_bgr, self._start, self._half, self._unit)

    @property
    def travel_px(self) -> float:
        return math.dist(self._start, self._place) * self._unit

    def find(self, frame_bgr: Image, expected: Point) -> tuple[Floats | None, float]:
        """Its place, and how like itself it looks."""
        guess = (self._place + np.divide(expected, self._unit)).round()
        offset, likeness = _find(
            self._skin, _grey_square(frame_bgr, guess, self._half + self._reach, self._unit)
        )
        return None if offset is None else guess + offset - self._reach, likeness

    def move(self, place: Floats) -> Point:
        x, y = ((place - self._place) * self._unit).tolist()
        self._place = place
        return x, y


def _grey_square(frame_bgr: Image, centre: Floats, half: int, unit: int) -> Floats:
    """Each of its pixels is the mean of four of the frame's, however large the frame."""
    side = 2 * half + 1
    left, top = (centre - half) * unit - 0.1  # so that no sample falls half way between two pixels
    place = np.array([[unit / 2, 0, left], [0, unit / 2, top]])
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    square = cv2.warpAffine(frame_bgr, place, (2 * side, 2 * side), None, flags, cv2.BORDER_REPLICATE)
    grey = cv2.cvtColor(square, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return cv2.GaussianBlur(cv2.resize(grey, (side, side), interpolation=cv2.INTER_AREA), (3, 3), 0)


def _find(before: Floats, around: Floats) -> tuple[Floats | None, float]:
    """Where the corner of the smaller square lies in the larger, to a fraction of a pixel."""
    inner = np.s_[BORDER_PX:-BORDER_PX, BORDER_PX:-BORDER_PX]
    scores = cv2.matchTemplate(around[inner], before[inner], cv2.TM_CCOEFF_NORMED)
    _, likeness, _, (x, y) = cv2.minMaxLoc(scores)
    if not (0 < x < len(scores) - 1 and 0 < y < len(scores) - 1):
        return None, 0.0
    after = around[y : y + len(before), x : x + len(before)]
    # One step of Lucas and Kanade's method, with terms for a change of exposure.
    both = before + after
    slopes = (cv2.Sobel(both, -1, dx, 1 - dx, ksize=1, scale=0.25) for dx in (1, 0))
    terms = np.array([each[inner].ravel() for each in (*slopes, both, before - after)], float)
    terms -= terms.mean(axis=1, keepdims=True)
    products = terms @ terms.T
    is_solved, step = cv2.solve(products[:3, :3], products[:3, 3:])
    return step[:2, 0] + (x, y) if is_solved and abs(step[:2]).max() < 1.5 else None, likeness
