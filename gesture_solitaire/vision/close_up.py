"""The small pictures that the tracker works on, and the way back from them to the frame."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask, Point
from gesture_solitaire.vision.finder import CLOSE_UP_PALM, CLOSE_UP_PX, RADIUS_PX, Detection

PICTURE_PIXELS = 320 * 240
"""At about this size, a distant hand still has as many pixels as a close-up gives it."""
HAND_RADII, FOREARM_RADII = 3.4, 1.8
"""How far an open hand, and a forearm in a sleeve, reach from their middles."""


def shrink(frame: Image) -> tuple[Image, int]:
    """The frame at about 320x240, and the whole factor by which it was shrunk."""
    height, width = frame.shape[:2]
    factor = max(min(round(math.sqrt(width * height / PICTURE_PIXELS)), width, height), 1)
    height, width = height // factor, width // factor
    frame = frame[: height * factor, : width * factor]
    if factor > 2:  # averaging every pixel of a large frame would cost more than all the rest
        frame = cv2.resize(frame, (2 * width, 2 * height), interpolation=cv2.INTER_NEAREST)
    return resized(frame, (width, height)), factor


def resized(picture: Image, size: tuple[int, int]) -> Image:
    """By halves, since `INTER_AREA` takes milliseconds for a factor that is not whole."""
    while picture.shape[1] > 2 * size[0] and min(picture.shape[:2]) > 1:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, size)


def differing(one: Image, other: Image, levels: float) -> Mask:
    """Where any channel differs by more than this."""
    return cv2.bitwise_not(cv2.inRange(cv2.absdiff(one, other), (0, 0, 0), (levels,) * 3))


def arm_mask(hands: Sequence[Detection], frame_shape: tuple[int, ...], size: tuple[int, int]) -> Mask:
    """Roughly where these hands and their forearms are, in a picture of the whole frame at `size`."""
    mask, across, down = np.zeros(size[::-1], np.uint8), size[0] / frame_shape[1], size[1] / frame_shape[0]
    for (x, y), radius_px, (dx, dy), *_ in hands:
        reach, width = HAND_RADII * radius_px, 2 * FOREARM_RADII * radius_px * max(across, down)
        palm = round(x * across), round(y * down)
        elbow = round((x - 4 * reach * dx) * across), round((y - 4 * reach * dy) * down)
        cv2.ellipse(mask, (palm, (2 * reach * across, 2 * reach * down), 0), (255,), cv2.FILLED)
        cv2.line(mask, palm, elbow, (255,), math.ceil(width))
    return mask


@dataclass(frozen=True)
class CloseUp:
    """A square of the frame, turned and scaled to show a hand upright and at the finder's best size."""

    to_frame: Floats
    """A 2x3 transform."""
    frame_size: tuple[int, int]
    blank: tuple[float, ...]
    """The frame's mean colour, for what lies beyond it. Repeating the edge would draw fingers on a fist."""

    @classmethod
    def around(cls, hand: Detection, frame: Image) -> CloseUp:
        turn, step = math.atan2(hand.direction[0], -hand.direction[1]), hand.radius_px / RADIUS_PX
        cos, sin, (x, y) = step * math.cos(turn), step * math.sin(turn), CLOSE_UP_PALM
        left, top = hand.palm[0] - cos * x + sin * y, hand.palm[1] - sin * x - cos * y
        blank = cv2.mean(cv2.resize(frame, (16, 12), interpolation=cv2.INTER_NEAREST))
        return cls(np.array([[cos, -sin, left], [sin, cos, top]]), (frame.shape[1], frame.shape[0]), blank)

    def shifted(self, x: float, y: float) -> CloseUp:
        return replace(self, to_frame=self.to_frame + np.array([[0, 0, x], [0, 0, y]]))

    def crop(self, frame: Image, side_px: int = CLOSE_UP_PX) -> Image:
        """Each pixel is the mean of four samples, which takes out much of the camera's noise."""
        return cv2.resize(self.sample(frame, 2 * side_px), (side_px, side_px))

    def sample(self, picture: Image, side_px: int = CLOSE_UP_PX, factor: int = 1) -> Image:
        """`picture` shows the whole frame, shrunk by `factor`."""
        step = CLOSE_UP_PX / side_px
        transform = self.to_frame @ np.array(
            [[step, 0, (step - 1) / 2], [0, step, (step - 1) / 2], [0, 0, 1]]
        )
        transform[:, 2] -= (factor - 1) / 2
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(picture, transform / factor, (side_px, side_px), None, flags, 0, self.blank)

    def in_frame(self, points: Floats | Sequence[Point]) -> Floats:
        placed: Floats = points @ self.to_frame[:, :2].T + self.to_frame[:, 2]
        return placed

    def insets(self, points: Floats | Sequence[Point]) -> Floats:
        """How far inside the frame each point is, in the close-up's pixels."""
        placed = self.in_frame(points)
        nearest = np.minimum(placed, np.subtract(self.frame_size, 1) - placed).min(axis=-1)
        insets: Floats = nearest / math.hypot(*self.to_frame[:, 0])
        return insets
