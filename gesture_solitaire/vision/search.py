"""Looking for hands over the whole picture, and knowing when that is worth doing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image
from gesture_solitaire.vision import finder
from gesture_solitaire.vision.close_up import arm_mask, differing, resized
from gesture_solitaire.vision.finder import CELL_PX, Channel, Detection

FINE_PIXELS = 176 * 132
"""At this size the smallest palm that the finder knows is that of someone 1.3 m from an ordinary webcam."""
SCALES = (1.0, 0.42, 0.2)
"""The finder's radii span a factor of 3, so these overlap, and reach a fist that fills the picture."""
LIKE_PX = 6.5
"""Scaled to this, a palm's fellow may be a third smaller or twice as large."""
BLOCK_PX = 2 * CELL_PX
LEAST_SCORE, MOST_DETECTIONS = -3.5, 4
"""Generous, as a close look has the last word."""
MOTION_SIZE, MOTION_LEVELS = (40, 30), 7
"""A distant hand covers a few of these cells. The noise of a dim webcam moves them by up to 5 levels."""


@dataclass(frozen=True)
class Search:
    detections: list[Detection]
    """The likeliest first, in the frame's pixels."""
    maps: list[Floats]
    """The log odds of a palm in each cell, for each scale that was searched."""
    face: float
    """The log odds that an upright face is in view."""


def search(picture: Image, to_frame: float, like_px: float | None = None) -> Search:
    """`to_frame` scales `picture` up to the frame. `like_px` asks only for palms of about that radius."""
    height, width = picture.shape[:2]
    fine = math.sqrt(FINE_PIXELS / (width * height))
    found, maps, face = [], [], -math.inf
    for scale in [min(LIKE_PX * to_frame / like_px, fine)] if like_px else [fine * each for each in SCALES]:
        size = max(round(width * scale), 1), max(round(height * scale), 1)
        picture = resized(picture, size)
        right, bottom = (-side % BLOCK_PX for side in size)
        cells, _ = finder.run(cv2.copyMakeBorder(finder.standardised(picture), 0, bottom, 0, right, 0))
        scores, step = cells[Channel.PALM], to_frame * width / size[0]
        transform = np.array([[step, 0, (step - 1) / 2], [0, step, (step - 1) / 2]])
        peaks = (scores == cv2.dilate(scores, np.ones((3, 3), np.uint8))) & (scores > LEAST_SCORE)
        found += [finder.detection_at(cells, *at).moved(transform) for at in np.argwhere(peaks).tolist()]
        maps.append(scores[: math.ceil(size[1] / CELL_PX), : math.ceil(size[0] / CELL_PX)])
        face = max(face, float(cells[Channel.FACE].max()))
    kept: list[Detection] = []
    for detection in sorted(found, key=lambda each: -each.score):
        if not any(detection.is_like(other) for other in kept):
            kept.append(detection)
    return Search(kept[:MOST_DETECTIONS], maps, face)


class MotionDetector:
    """Tells whether anything but the tracked arms has changed since a given frame."""

    def __init__(self, frame: Image) -> None:
        self._before = self._sample(frame)

    def has_changed(self, frame: Image, tracked: Sequence[Detection]) -> bool:
        moved = differing(self._sample(frame), self._before, MOTION_LEVELS)
        return cv2.countNonZero(cv2.subtract(moved, arm_mask(tracked, frame.shape, MOTION_SIZE))) > 1

    @staticmethod
    def _sample(frame: Image) -> Image:
        sparse = cv2.resize(frame, (4 * MOTION_SIZE[0], 4 * MOTION_SIZE[1]), interpolation=cv2.INTER_NEAREST)
        return resized(sparse, MOTION_SIZE)
