"""Removing false skin, and choosing among the regions that are left."""

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask
from gesture_solitaire.shapes.outline import outlines as all_outlines


def dense(mask: Mask) -> Mask:
    """Each pixel sides with most of its neighbours."""
    return cv2.medianBlur(mask, 3)


def outlines(mask: Mask, least_area_px: float) -> list[Floats]:
    """The outlines of the groups that are large enough, largest first."""
    return [each for each in all_outlines(mask) if len(each) > 12 and cv2.contourArea(each) >= least_area_px]


def filled(outline: Floats, shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape[:2], np.uint8)
    cv2.drawContours(mask, [outline], 0, (255,), cv2.FILLED)
    return mask


def grown(mask: Mask, by_px: int) -> Mask:
    return cv2.dilate(mask, np.ones((2 * by_px + 1, 2 * by_px + 1), np.uint8))


def closed(mask: Mask) -> Mask:
    return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))


def edges(image: Image) -> Image:
    """The range of values round each pixel."""
    return cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))


def resized(mask: Mask, shape: tuple[int, ...]) -> Mask:
    return cv2.resize(mask, shape[1::-1], interpolation=cv2.INTER_NEAREST)


def insets(points: Floats, shape: tuple[int, ...]) -> Floats:
    """Each point's distance from the nearest edge of an array of this shape."""
    x, y = points.T
    nearest: Floats = np.minimum(np.minimum(x, shape[1] - 1 - x), np.minimum(y, shape[0] - 1 - y))
    return nearest
