"""The background model: the scene without the hand, and subtracting it through shadows."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask
from gesture_solitaire.vision.close_up import CloseUp, arm_mask
from gesture_solitaire.vision.finder import Detection
from gesture_solitaire.vision.skin import BLACK_LEVEL, Planes, above, tint_distance

GRID = (24, 18)
LEAST_NOISE = 1.0
"""Grey levels. Compressed video repeats itself exactly, and then jumps by a level or two."""
ANOTHER_SCENE = 10.0
"""The noise of the grainiest staged camera is half of this."""
DEEPEST_SHADOW, BRIGHTEST_GLOW = 0.4, 1.06
"""The shares of its usual light between which a surface is still itself, from the hardest staged shadow."""
LUMA_WEIGHT, SHADE_WEIGHT, SHADE_CAP = 0.6, 0.1, 30.0
"""Against chroma: brightness outside that range, and inside it up to a cap. Tuned on staged desks."""
SKIN_SHARE, CEILING = 0.7, 30.0
"""Skin varies more about its tone than the background does about the model. Tuned likewise."""


class BackgroundModel:
    """It is kept as a picture of the whole frame, shrunk by `factor`."""

    def __init__(self, picture: Image, factor: int, time_s: float) -> None:
        self.picture: Floats = picture.astype(np.float32)
        self.factor, self.learned_s, self.started_s = factor, time_s, time_s
        self.noise = LEAST_NOISE
        """How far the background usually is from the model, in grey levels."""
        self._gain: Floats = np.ones(3, np.float32)

    def meter(self, frame: Image, hands: Sequence[Detection]) -> None:
        """Find how the light has changed, from the pixels that are not near a hand."""
        is_clear = arm_mask(hands, frame.shape, GRID).ravel() == 0
        if np.count_nonzero(is_clear) > is_clear.size / 10:
            # Both grids fall on the middles of the same cells.
            seen, known = (cv2.resize(each, GRID).reshape(-1, 3)[is_clear] for each in (frame, self.picture))
            middle = len(seen) // 2
            self._gain = np.sort((seen + np.float32(BLACK_LEVEL)) / (known + BLACK_LEVEL), axis=0)[middle]
            errors = np.abs(seen - np.minimum(known * self._gain, 255)).sum(axis=1)
            self.noise = max(float(np.sort(errors)[middle]) / 2, LEAST_NOISE)

    def learn(
        self, picture: Image, frame: Image, hands: Sequence[Detection], time_s: float, memory_s: float
    ) -> None:
        """Everywhere but at these hands and their arms."""
        self.meter(frame, hands)
        share = 1 if self.noise > ANOTHER_SCENE else -math.expm1((self.learned_s - time_s) / memory_s)
        self.picture, self._gain = cv2.transform(self.picture, np.diag(self._gain)), np.ones(3, np.float32)
        cv2.accumulateWeighted(
            picture, self.picture, share, ~arm_mask(hands, frame.shape, picture.shape[1::-1])
        )
        self.learned_s, self.started_s = time_s, time_s if share == 1 else self.started_s

    def expected(self, close_up: CloseUp | None = None) -> Floats:
        """As the camera would show it now."""
        known = close_up.sample(self.picture, factor=self.factor) if close_up else self.picture
        lit: Floats = np.minimum(cv2.transform(known, np.diag(self._gain)), 255)
        return lit


def difference(seen: Planes, known: Planes) -> Floats:
    """How badly each pixel is explained as the background, lit or in shadow, in grey levels."""
    usual = known.luma + BLACK_LEVEL
    ratio = (seen.luma + BLACK_LEVEL) / usual
    shade = ratio.clip(DEEPEST_SHADOW, BRIGHTEST_GLOW)
    total = tint_distance(seen, known.red, known.blue, shade)
    total = cv2.scaleAdd(cv2.absdiff(ratio, shade) * usual, LUMA_WEIGHT, total)
    return cv2.scaleAdd(np.minimum(cv2.absdiff(seen.luma, known.luma), SHADE_CAP), SHADE_WEIGHT, total)


def subtract(from_background: Floats, from_skin: Floats, noise: float) -> Mask:
    """The pixels that are nearer to the player's skin than to the background, or far from both."""
    floor = noise_floor(noise)
    margin = from_background - (SKIN_SHARE * from_skin).clip(floor, max(CEILING, floor))
    # Limiting each pixel's say keeps a bright neighbour from swelling the outline.
    return above(cv2.blur(margin.clip(-2 * floor, 2 * floor), (3, 3)), 0)


def noise_floor(noise: float) -> float:
    """The least difference that can be told from the background."""
    return 1 + 0.7 * noise
