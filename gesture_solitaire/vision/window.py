"""The small pictures that the tracker works on, and the way back from them to the frame."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Point

PICTURE_PIXELS = 320 * 240
PALM_RADIUS_PX = 11.0
"""A close-up is scaled to make the palm this large, which leaves a finger five pixels wide."""
CLOSE_UP_RADII, AHEAD_RADII = 3.5, 0.6
"""A close-up reaches this far round a point ahead of the palm."""


def shrink_factor(frame: Image) -> int:
    """The whole factor that takes a frame to a picture of about 320x240."""
    height, width = frame.shape[:2]
    return max(min(round(math.sqrt(width * height / PICTURE_PIXELS)), width, height), 1)


def shrink(frame: Image, factor: int) -> Image:
    if factor == 1:
        return frame
    height, width = frame.shape[0] // factor, frame.shape[1] // factor
    frame = frame[: height * factor, : width * factor]
    if factor > 2:  # averaging every pixel of a large frame would cost more than all the rest
        frame = cv2.resize(frame, (2 * width, 2 * height), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(frame, (width, height), interpolation=cv2.INTER_AREA)


class Window(NamedTuple):
    """A rectangle of the picture, seen at some scale."""

    left: int
    top: int
    right: int
    bottom: int
    scale: float
    picture_shape: tuple[int, int]

    @classmethod
    def overview(cls, picture: Image) -> Window:
        height, width = picture.shape[:2]
        return cls(0, 0, width, height, 0.5, (height, width))

    @classmethod
    def close_up(cls, picture: Image, palm: Point, radius_px: float, direction: Point) -> Window:
        height, width = picture.shape[:2]
        x = min(max(palm[0] + AHEAD_RADII * radius_px * direction[0], 0), width)
        y = min(max(palm[1] + AHEAD_RADII * radius_px * direction[1], 0), height)
        reach = CLOSE_UP_RADII * radius_px
        left, top = max(round(x - reach), 0), max(round(y - reach), 0)
        right, bottom = min(round(x + reach), width), min(round(y + reach), height)
        return cls(left, top, right, bottom, PALM_RADIUS_PX / radius_px, (height, width))

    def crop(self, picture: Image) -> Image:
        return cv2.resize(
            picture[self.top : self.bottom, self.left : self.right], None, fx=self.scale, fy=self.scale
        )

    def to_picture(self, points: Floats | Point) -> Floats:
        offset = 0.5 / self.scale - 0.5
        placed: Floats = np.divide(points, self.scale) + np.array([self.left + offset, self.top + offset])
        return placed

    def from_picture(self, point: Point) -> Point:
        return (point[0] - self.left + 0.5) * self.scale - 0.5, (point[1] - self.top + 0.5) * self.scale - 0.5
