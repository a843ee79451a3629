"""The small network that finds palms. docs/finder.md describes it and its training."""

import functools
import math
import threading
from enum import IntEnum
from typing import NamedTuple

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Point
from gesture_solitaire.storage import bundled

CELL_PX = 8
"""The network answers once for each square of this side. A picture's sides are multiples of twice this."""
RADIUS_PX, SMALLEST_PX, LARGEST_PX = 10.0, 4.5, 14.0
"""The palm radius at which it sees best, and the range that it was trained on."""
CLOSE_UP_PX, CLOSE_UP_PALM = 64, (31.5, 37.5)
"""A close-up shows the hand upright, with room for an open one."""
CERTAIN = 6.0
"""The log odds that it gives a plain hand."""
FLAT_SPREAD = 10.0
"""Grey levels. It stops the noise of a blank wall from being stretched into a pattern."""


class Channel(IntEnum):
    PALM = 0
    X = 1
    Y = 2
    LOG_RADIUS = 3
    DIRECTION_X = 4
    DIRECTION_Y = 5
    OPEN = 6
    FRONT = 7
    FACE = 8


class Detection(NamedTuple):
    """Where a hand is, or is expected. The last three are log odds."""

    palm: Point
    radius_px: float
    direction: Point
    """From the wrist to the knuckles. It is shorter than 1 for a hand that points at the camera."""
    score: float = 0.0
    open: float = 0.0
    front: float = 0.0
    """That the palm's side shows, and not the back."""

    def moved(self, transform: Floats) -> Detection:
        """The same after a 2x3 transform that turns, scales and shifts."""
        (a, b, left), (c, d, top) = transform.tolist()
        (x, y), (dx, dy), scale = self.palm, self.direction, math.hypot(a, c)
        palm = a * x + b * y + left, c * x + d * y + top
        direction = (a * dx + b * dy) / scale, (c * dx + d * dy) / scale
        return self._replace(palm=palm, radius_px=self.radius_px * scale, direction=direction)

    def radii_from(self, other: Detection) -> float:
        return math.dist(self.palm, other.palm) / max(self.radius_px, other.radius_px)

    def is_like(self, other: Detection) -> bool:
        """Whether the two could be one hand, seen twice."""
        return self.radii_from(other) < 1.5 and 0.6 < self.radius_px / other.radius_px < 1 / 0.6

    def overlaps(self, other: Detection) -> bool:
        """Whether they cannot both be hands: they share a palm, or one could be the other's finger."""
        is_finger = min(self.radius_px, other.radius_px) < 0.5 * max(self.radius_px, other.radius_px)
        return self.radii_from(other) < (3 if is_finger else 1.2)


def standardised(picture: Image) -> Floats:
    """With its brightness and contrast taken out, so that a dim or hazy picture looks like any other."""
    mean, spread = (value.item() for value in cv2.meanStdDev(picture.reshape(len(picture), -1)))
    levels: Floats = (picture - np.float32(mean)) * np.float32(1 / (spread + FLAT_SPREAD))
    return levels


def run(levels: Floats) -> tuple[Floats, Floats]:
    """[channel, row, column] for the cells, and the log odds of a hand at half the picture's size."""
    network = _network(threading.get_ident())
    network.setInput(np.ascontiguousarray(levels.transpose(2, 0, 1))[None])
    cells, mask = network.forward(("cells", "mask"))
    return cells[0], mask[0, 0]


def detection_at(cells: Floats, row: int, column: int) -> Detection:
    """The cell's answer, steadied by those of its neighbours as far as they see the same palm."""
    top, left = max(row - 1, 0), max(column - 1, 0)
    near = cells[:, top : row + 2, left : column + 2]
    score = float(cells[Channel.PALM, row, column])
    weights = np.exp(np.minimum(near[Channel.PALM] - score, 0))
    weights /= weights.sum()
    _, x, y, log_radius, dx, dy, is_open, front, _ = (near * weights).sum(axis=(1, 2)).tolist()
    x += left + sum(index * share for index, share in enumerate(weights.sum(axis=0).tolist()))
    y += top + sum(index * share for index, share in enumerate(weights.sum(axis=1).tolist()))
    palm = (x + 0.5) * CELL_PX - 0.5, (y + 0.5) * CELL_PX - 0.5
    radius_px = min(max(RADIUS_PX * math.exp(log_radius), SMALLEST_PX / 2), 2 * LARGEST_PX)
    return Detection(palm, radius_px, (dx, dy), score, is_open, front)


def look(close_up: Image) -> tuple[Detection, Floats]:
    """The hand in the middle of a close-up, however unlikely, and the log odds that each pixel is on it."""
    cells, mask = run(standardised(close_up))
    column, row = cv2.minMaxLoc(cells[Channel.PALM] - _off_centre())[3]
    return detection_at(cells, row, column), cv2.resize(mask, close_up.shape[1::-1])


@functools.cache
def _off_centre() -> Floats:
    """A handicap that leaves a neighbouring hand to its own track: 4 in log odds at three radii."""
    y, x = (np.indices((CLOSE_UP_PX // CELL_PX,) * 2, np.float32) + 0.5) * CELL_PX
    handicap: Floats = 4 * (np.hypot(x - CLOSE_UP_PALM[0], y - CLOSE_UP_PALM[1]) / (3 * RADIUS_PX)) ** 2
    return handicap


@functools.lru_cache(4)
def _network(_thread: int) -> cv2.dnn.Net:
    """One for each thread, as a network holds its input."""
    # Python moves the bytes: OpenCV cannot open non-ASCII paths on Windows (opencv/opencv#4292).
    return cv2.dnn.readNetFromONNX(np.fromfile(bundled("assets") / "finder.onnx", np.uint8))
