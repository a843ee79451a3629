"""The empty table, as the camera would show it now."""

import math

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask
from gesture_solitaire.vision import regions
from gesture_solitaire.vision.colour import TO_YCRCB
from gesture_solitaire.vision.exposure import Exposure, meter
from gesture_solitaire.vision.window import Window

LEARNING_S = 1.0
GLARING = 235


class Background:
    """A reference picture, kept at one exposure, and the gain that brings it to the present one."""

    def __init__(self, picture: Image, covered: Mask | None = None) -> None:
        """`covered` is where an arm hides the table, which is then guessed from what lies round it."""
        self._reference = (picture if covered is None else _painted_over(picture, covered)).astype(np.float32)
        # What was burnt out to white says nothing of the table once the exposure comes down.
        self._least_gain = 0.85 if min(cv2.mean(picture)[:3]) > GLARING else 0.35
        self._pictures = 1
        self.exposure = Exposure()
        self.guessed = covered
        """Where the table has not been seen yet."""

    @property
    def is_stale(self) -> bool:
        """Whether the camera has been re-aimed, or was blind when the reference was taken."""
        return (
            self.exposure.is_another_scene
            or not self._least_gain < sum(self.exposure.gain.tolist()) / 3 < 2.5
        )

    def expected(self, window: Window) -> Floats:
        lit: Floats = cv2.transform(window.crop(self._reference), np.diag(self.exposure.gain)).clip(0, 255)
        return lit

    def meter(self, picture: Image, hidden: Mask | None) -> None:
        self.exposure = meter(picture, self._reference, hidden, self.exposure.gain)

    def learn(self, picture: Image, where: Mask, elapsed_s: float) -> None:
        """Blend the picture in. The first few are averaged evenly, which soon takes out their noise."""
        self._pictures += 1
        self._blend(picture, where, max(-math.expm1(-elapsed_s / LEARNING_S), 1 / self._pictures))

    def replace(self, picture: Image, where: Mask) -> None:
        if cv2.countNonZero(where):
            self._blend(picture, where, 1.0)

    def improve_guess(self, picture: Image, where: Mask) -> None:
        """So near the hand a missed finger could be learned, so the place still counts as guessed."""
        guessed = self.guessed
        self._blend(picture, where, 0.2)
        self.guessed = guessed

    def realign(self, picture: Image, hidden: Mask | None) -> None:
        """Follow a nudge of the camera, if moving the reference makes it fit clearly better."""
        known = cv2.convertScaleAbs(cv2.transform(self._reference, self.exposure.gain * TO_YCRCB[:1]))
        motion = _camera_motion(known, cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), hidden)
        if motion is not None:
            moved = cv2.warpAffine(self._reference, motion, known.shape[::-1], borderMode=cv2.BORDER_REFLECT)
            exposure = meter(picture, moved, hidden, self.exposure.gain)
            if exposure.misfit < 0.8 * self.exposure.misfit:
                self._reference, self.exposure = moved.astype(np.float32, copy=False), exposure

    def _blend(self, picture: Image, where: Mask, share: float) -> None:
        levelled = cv2.transform(picture.astype(np.float32), np.diag(1 / self.exposure.gain))
        where = regions.resized(where, picture.shape)
        cv2.accumulateWeighted(levelled, self._reference, share, where)
        if self.guessed is not None:
            unseen: Mask = self.guessed & ~where
            self.guessed = unseen if cv2.countNonZero(unseen) else None


def _camera_motion(before: Image, after: Image, hidden: Mask | None) -> Floats | None:
    """The shift, turn and zoom on which most of a grid of points agree."""
    grid = np.mgrid[0.08:0.92:8j, 0.08:0.92:6j].reshape(2, -1).T
    if hidden is not None:
        columns, rows = (grid * hidden.shape[::-1]).astype(int).T
        grid = grid[hidden[rows, columns] == 0]
    if len(grid) < 8:
        return None
    points = (grid * before.shape[::-1]).astype(np.float32)
    moved, status, _ = cv2.calcOpticalFlowPyrLK(before, after, points, points.copy(), maxLevel=2)
    found = np.flatnonzero(status)
    if len(found) < 6:
        return None
    return cv2.estimateAffinePartial2D(points[found], moved[found], ransacReprojThreshold=0.7, maxIters=100)[
        0
    ]


def _painted_over(picture: Image, covered: Mask) -> Image:
    small = cv2.resize(picture, (32, 24), interpolation=cv2.INTER_NEAREST)
    guess = cv2.inpaint(small, regions.resized(covered, small.shape), 2, cv2.INPAINT_TELEA)
    return cv2.copyTo(cv2.resize(guess, picture.shape[1::-1]), covered, picture.copy())
