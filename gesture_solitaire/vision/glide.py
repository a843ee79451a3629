"""Cheap ways through frames that bring nothing new: a hand that keeps its shape, or a still table."""

import math

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Point
from gesture_solitaire.vision.colour import FROM_YCRCB
from gesture_solitaire.vision.sighting import Sighting
from gesture_solitaire.vision.window import PALM_RADIUS_PX

PATCH_RADII = 5.2
PATCH = (round(PATCH_RADII * PALM_RADIUS_PX / 2),) * 2
"""At half a close-up's scale."""
SAMPLING = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
AHEAD_RADII = 0.8
STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.01)


class Stillness:
    """Keeps a sparse sample of a frame, to tell whether anything has moved since."""

    def __init__(self, frame: Image, noise: float) -> None:
        self._sample = self._sampled(frame)
        self._tolerance = 8 + 8 * noise

    def holds(self, frame: Image) -> bool:
        return int(np.count_nonzero(cv2.absdiff(self._sampled(frame), self._sample) > self._tolerance)) < 6

    @staticmethod
    def _sampled(frame: Image) -> Image:
        return cv2.resize(frame, (48, 36), interpolation=cv2.INTER_NEAREST)


class Glide:
    """Keeps a small picture of the hand, white on black, and finds it again by optical flow."""

    def __init__(self, sighting: Sighting, palm: Point, skin_filter: Floats) -> None:
        self._window, self._palm = sighting.window, palm
        self._skin_filter = skin_filter
        self._size = sighting.picture.shape[1::-1]
        self._key = self._filtered(sighting.picture)
        (x, y), (dx, dy) = sighting.silhouette.palm.centre, sighting.found.direction
        ahead = AHEAD_RADII * PALM_RADIUS_PX
        self._middle = np.array([[(x + ahead * dx) / 2, (y + ahead * dy) / 2]], np.float32)

    def find(self, frame: Image, factor: int, expected: Point) -> tuple[Point, float]:
        """The palm's place in the picture, and the area that has changed, in square palm radii."""
        window, step = self._window, factor / self._window.scale
        left = (window.left + expected[0] - self._palm[0]) * factor + (step - 1) / 2
        top = (window.top + expected[1] - self._palm[1]) * factor + (step - 1) / 2
        there = np.array([[step, 0, left], [0, step, top]])
        now = cv2.warpAffine(frame, there, self._size, flags=SAMPLING, borderMode=cv2.BORDER_REPLICATE)
        place, found, error = cv2.calcOpticalFlowPyrLK(
            self._key, self._filtered(now), self._middle, self._middle.copy(), None, None, PATCH, 0, STOP
        )
        dx, dy = ((place - self._middle) * (2 / window.scale)).ravel().tolist()
        changed = error.item() / 255 * PATCH_RADII**2 if found.item() else math.inf
        return (expected[0] + dx, expected[1] + dy), changed

    def _filtered(self, close_up: Image) -> Image:
        return cv2.pyrDown(cv2.transform(close_up, self._skin_filter))


def skin_filter(sighting: Sighting) -> Floats:
    """Fisher's discriminant of skin against this table, as a matrix that saturates to white and black."""
    pixels = sighting.table[::8, ::8].reshape(-1, 3).astype(float)
    table, skin = pixels.sum(axis=0) / len(pixels), FROM_YCRCB @ sighting.found.tone
    # Besides its own pattern, the table varies by shadow, and the hand by shading.
    spread = np.vstack([(pixels - table) / len(pixels) ** 0.5, 0.2 * table, 0.15 * skin, 2 * np.eye(3)])
    weights = cv2.solve(spread.T @ spread, (skin - table)[:, None])[1].ravel()
    weights = weights * 2 * 255 / (weights @ (skin - table) + 1e-9)
    return np.append(weights, -255 / 2 - weights @ table)[None]
