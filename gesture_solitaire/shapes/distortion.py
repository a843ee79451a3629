"""Turned, noisy and cut copies of a shape, as in Sarfraz and Al-Awami's experiment."""

from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask

CANVAS_PX = 512
MODEL_SIDE_PX = 200


@dataclass(frozen=True)
class Distortion:
    """Every distortion also turns the shape, scales it by 0.5 to 1.5 and shifts it by up to 40 pixels."""

    noise: float = 0
    """The share of pixels that are set at random, half of them to black and half to white."""
    cut: float = 0
    """The share of the area that a straight cut removes."""

    def apply(self, model: Mask, random: np.random.Generator) -> Mask:
        """A fresh copy of a mask from `on_canvas`."""
        centre = (CANVAS_PX / 2, CANVAS_PX / 2)
        pose: Floats = cv2.getRotationMatrix2D(centre, random.uniform(0, 360), random.uniform(0.5, 1.5))
        pose[:, 2] += random.uniform(-40, 40, 2)
        mask = _two_tone(cv2.warpAffine(model, pose, (CANVAS_PX, CANVAS_PX)))
        if self.cut and mask.any():
            x, y = cv2.findNonZero(mask).reshape(-1, 2).T
            direction = random.uniform(0, 2 * np.pi)
            depth = x * np.cos(direction) + y * np.sin(direction)
            gone = depth > np.quantile(depth, 1 - self.cut)
            mask[y[gone], x[gone]] = 0
        if self.noise:
            chance = random.random(mask.shape, np.float32)
            mask[chance < self.noise / 2] = 0
            mask[chance > 1 - self.noise / 2] = 255
        return mask


def on_canvas(mask: Mask) -> Mask:
    """The mask's object, 200 pixels long, in the middle of 512 by 512."""
    x, y, width, height = cv2.boundingRect(mask)
    scale = MODEL_SIDE_PX / max(width, height)
    columns, rows = (max(round(side * scale), 1) for side in (width, height))
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    canvas = np.zeros((CANVAS_PX, CANVAS_PX), np.uint8)
    left, top = (CANVAS_PX - columns) // 2, (CANVAS_PX - rows) // 2
    crop = mask[y : y + height, x : x + width]
    canvas[top : top + rows, left : left + columns] = cv2.resize(crop, (columns, rows), interpolation=how)
    return _two_tone(canvas)


def _two_tone(grey: Mask) -> Mask:
    return cv2.threshold(grey, 127, 255, cv2.THRESH_BINARY)[1]
