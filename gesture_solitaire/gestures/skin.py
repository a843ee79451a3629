"""How far the skin on the back of the hand has slid since the last frame.

The palm's centre comes from the outline, so it jumps by up to half a radius when the outline flickers or the
fingers close. The skin's own pattern does neither.
"""

import math

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Point
from gesture_solitaire.vision.hand import Hand

PATCH_RADII, BEHIND_RADII = 0.55, 0.25
"""Half the patch's side, and how far behind the palm's centre it lies: clear of knuckles and table."""
SEARCH_RADII = 0.55
SEEN_RADIUS_PX = 14
"""The picture is shrunk by a whole factor until the palm is about this large."""
LEAST_LIKENESS, LIKENESS_DROP = 0.7, 0.08
"""Correlation between the patch and its match. A sudden drop means that the hand has changed shape."""
RENEW_RADII = 0.1
"""A resting hand is compared with one patch throughout, so that small errors do not add up to a drift."""
BORDER_PX = 2


class Skin:
    def __init__(self) -> None:
        self._patch: _Patch | None = None
        self._likeness = 0.0

    def slide(self, frame_bgr: Image | None, hand: Hand) -> Point | None:
        """In the frame's pixels, or None if the skin was not matched."""
        if frame_bgr is None:
            self._patch = None
            return None
        least = max(LEAST_LIKENESS, self._likeness - LIKENESS_DROP)
        slide, self._likeness = self._patch.follow(frame_bgr, hand) if self._patch else (None, 0.0)
        if self._likeness < least:
            slide = None
        if not self._patch or not slide or self._patch.travel_px > RENEW_RADII * hand.radius_px:
            self._patch = _Patch(frame_bgr, hand)
        return slide


class _Patch:
    """Places are in its own pixels, each `_unit` of the frame's."""

    def __init__(self, frame_bgr: Image, hand: Hand) -> None:
        self._unit = max(1, round(hand.radius_px / SEEN_RADIUS_PX))
        radius = hand.radius_px / self._unit
        self._half = max(2, round(PATCH_RADII * radius)) + BORDER_PX
        self._reach = max(2, round(SEARCH_RADII * radius))
        self._palm = np.divide(hand.palm, self._unit)
        self._start = self._place = (self._palm - np.multiply(hand.direction, BEHIND_RADII * radius)).round()
        self._skin = _grey_square(frame_bgr, self._start, self._half, self._unit)

    @property
    def travel_px(self) -> float:
        return math.dist(self._start, self._place) * self._unit

    def follow(self, frame_bgr: Image, hand: Hand) -> tuple[Point | None, float]:
        """Its slide, and how like itself it looks."""
        palm = np.divide(hand.palm, self._unit)
        guess = (self._place + palm - self._palm).round()
        around = _grey_square(frame_bgr, guess, self._half + self._reach, self._unit)
        offset, likeness = _find(self._skin, around)
        if offset is None:
            return None, 0.0
        place = guess + offset - self._reach
        x, y = ((place - self._place) * self._unit).tolist()
        self._place, self._palm = place, palm
        return (x, y), likeness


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
