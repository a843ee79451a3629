"""The small pictures that the tracker works on, and the way back from them to the frame."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Point

PICTURE_PIXELS = 320 * 240
PALM_RADIUS_PX = 11.0
"""A close-up is scaled to make the palm this large, which leaves a finger five pixels wide."""
CLOSE_UP_RADII = 4.3


def shrink(frame: Image) -> tuple[Image, int]:
    """The frame at about 320x240, and the whole factor that took it there."""
    height, width = frame.shape[:2]
    factor = round(math.sqrt(width * height / PICTURE_PIXELS))
    if factor <= 1:
        return frame, 1
    width, height = max(width // factor, 1), max(height // factor, 1)
    frame = frame[: height * factor, : width * factor]
    if factor > 2:  # averaging every pixel of a large frame would cost more than all the rest
        frame = cv2.resize(frame, (2 * width, 2 * height), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(frame, (width, height), interpolation=cv2.INTER_AREA), factor


@dataclass(frozen=True)
class Window:
    """A rectangle of the picture, seen at some scale."""

    left: int
    top: int
    right: int
    bottom: int
    scale: float
    picture_shape: tuple[int, int]

    @classmethod
    def overview(cls, picture: Image) -> "Window":
        return cls(0, 0, picture.shape[1], picture.shape[0], 0.5, picture.shape[:2])

    @classmethod
    def close_up(cls, picture: Image, centre: Point, radius_px: float) -> "Window":
        height, width = picture.shape[:2]
        x, y = min(max(centre[0], 0), width), min(max(centre[1], 0), height)
        reach = CLOSE_UP_RADII * radius_px
        return cls(
            max(round(x - reach), 0),
            max(round(y - reach), 0),
            min(round(x + reach), width),
            min(round(y + reach), height),
            PALM_RADIUS_PX / radius_px,
            (height, width),
        )

    def crop(self, picture: Image) -> Image:
        part = picture[self.top : self.bottom, self.left : self.right]
        return cv2.resize(part, None, fx=self.scale, fy=self.scale)

    def to_picture(self, points: Floats | Point) -> Floats:
        placed: Floats = np.add(points, 0.5) / self.scale + (self.left - 0.5, self.top - 0.5)
        return placed

    def from_picture(self, point: Point) -> Point:
        return (
            (point[0] - self.left + 0.5) * self.scale - 0.5,
            (point[1] - self.top + 0.5) * self.scale - 0.5,
        )
