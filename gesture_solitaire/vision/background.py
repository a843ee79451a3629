"""The empty table, as the camera would show it now."""

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask
from gesture_solitaire.vision import regions
from gesture_solitaire.vision.colour import BLACK_LEVEL, quantile
from gesture_solitaire.vision.window import Window

SAMPLES = (32, 24)
LEARNING_S = 1.0
LEAST_NOISE = 1.0
CLIPPED = 250


class Background:
    """A reference picture, kept at one exposure, and the gain that brings it to the present one."""

    def __init__(self, picture: Image, covered: Mask | None = None) -> None:
        """`covered` is where an arm hides the table, which is then guessed from what lies round it."""
        self._reference = (picture if covered is None else _painted_over(picture, covered)).astype(np.float32)
        self._was_glaring = min(cv2.mean(picture)[:3]) > 235
        self._pictures = 1
        self.gain = np.ones(3, np.float32)
        self.noise = 1.0
        """The typical difference, in grey levels, between the table and its reference."""
        self.misfit = 0.0
        """The same in the worst tenth of the table, which a nudged camera raises first."""
        self._is_changed = False
        self.guessed = covered
        """Where the table has not been seen yet."""

    @property
    def shape(self) -> tuple[int, ...]:
        return self._reference.shape

    @property
    def is_stale(self) -> bool:
        """Whether no gain makes the reference fit: the camera was re-aimed, or was blind when it was taken."""
        gain = sum(self.gain.tolist()) / 3
        return self._is_changed or not (0.85 if self._was_glaring else 0.35) < gain < 2.5

    def expected(self, window: Window) -> Floats:
        lit = cv2.transform(window.crop(self._reference), np.diag(self.gain))
        return cv2.threshold(lit, 255, 255, cv2.THRESH_TRUNC)[1]

    def meter(self, picture: Image, hidden: Mask | None) -> None:
        """Estimate each channel's gain from the pixels that are still table."""
        seen, known = _sample(picture).astype(np.float32), _sample(self._reference)
        if hidden is not None:
            clear = _sample(hidden)[0] == 0
            if np.count_nonzero(clear) > len(clear) // 10:
                seen, known = seen.compress(clear, axis=1), known.compress(clear, axis=1)
        ratios = (seen + BLACK_LEVEL) / (known + BLACK_LEVEL)
        # The median follows a change of light; the last gain survives a hand that fills half the picture.
        gains = np.array([quantile(ratios, 0.5), self.gain])[..., None]
        errors = np.abs(seen - np.minimum(known * gains, 255)).max(axis=1)
        spreads = quantile(errors, 0.3)
        better = spreads.argmin()
        gain, table = gains[better], errors[better] <= 3 * spreads[better]
        usable = (table & (np.maximum(seen, known) < CLIPPED)).astype(np.float32)
        prior = 10 * BLACK_LEVEL
        self.gain = ((seen * usable).sum(axis=1) + prior * gain[:, 0]) / (
            (known * usable).sum(axis=1) + prior
        )
        error = np.abs(seen - np.minimum(known * self.gain[:, None], 255)).mean(axis=0)
        error.sort()
        self.noise = max(float(error[len(error) * 4 // 10]) * 1.6, LEAST_NOISE)
        self.misfit = float(error[len(error) * 9 // 10])
        # A hand that has not been found yet can fill more than half the picture.
        self._is_changed = bool(error[len(error) // (2 if len(error) < SAMPLES[0] * SAMPLES[1] else 4)] > 12)

    def learn(self, picture: Image, where: Mask, elapsed_s: float) -> None:
        """Blend the picture in. The first few are averaged evenly, which soon takes out their noise."""
        self._pictures += 1
        self._blend(picture, where, max(1 - np.exp(-elapsed_s / LEARNING_S), 1 / self._pictures))

    def replace(self, picture: Image, where: Mask) -> None:
        if cv2.countNonZero(where):
            self._blend(picture, where, 1.0)

    def _blend(self, picture: Image, where: Mask, share: float) -> None:
        levelled = cv2.transform(picture.astype(np.float32), np.diag(1 / self.gain))
        where = regions.resized(where, picture.shape)
        cv2.accumulateWeighted(levelled, self._reference, share, where)
        if self.guessed is not None:
            unseen = self.guessed & ~where
            self.guessed = unseen if cv2.countNonZero(unseen) else None

    def realign(self, picture: Image, hidden: Mask | None) -> None:
        """Follow a nudge of the camera, if moving the reference makes it fit clearly better."""
        height, width = picture.shape[:2]
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        known = cv2.convertScaleAbs(cv2.transform(self._reference, self.gain[None] * (0.114, 0.587, 0.299)))
        grid = np.mgrid[0.08:0.92:8j, 0.08:0.92:6j].reshape(2, -1).T
        if hidden is not None:
            grid = grid[hidden[tuple((grid[:, ::-1] * hidden.shape).astype(int).T)] == 0]
        if len(grid) < 8:
            return
        points = (grid * (width, height)).astype(np.float32)
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            known, grey, points, points.copy(), winSize=(21, 21), maxLevel=2
        )
        found = found.ravel() > 0
        if np.count_nonzero(found) < 6:
            return
        motion, _ = cv2.estimateAffinePartial2D(
            points[found], moved[found], ransacReprojThreshold=0.7, maxIters=100
        )
        if motion is None:
            return
        before, misfit = self._reference, self.misfit
        self._reference = cv2.warpAffine(before, motion, (width, height), borderMode=cv2.BORDER_REFLECT)
        self.meter(picture, hidden)
        if self.misfit > 0.8 * misfit:
            self._reference = before
            self.meter(picture, hidden)


def _painted_over(picture: Image, covered: Mask) -> Image:
    small = cv2.resize(picture, SAMPLES, interpolation=cv2.INTER_NEAREST)
    guess = cv2.inpaint(small, regions.resized(covered, small.shape), 2, cv2.INPAINT_TELEA)
    return cv2.copyTo(cv2.resize(guess, picture.shape[1::-1]), covered, picture.copy())


def _sample(picture: Image) -> Image:
    """[channel, sample], on a sparse grid."""
    grid = cv2.resize(picture, SAMPLES, interpolation=cv2.INTER_NEAREST)
    return np.ascontiguousarray(grid.reshape(SAMPLES[0] * SAMPLES[1], -1).T)
