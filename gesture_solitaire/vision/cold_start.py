"""Finding a hand that is already in the first picture, by colour and shape alone."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask
from gesture_solitaire.vision import regions
from gesture_solitaire.vision.arrays import above, quantile
from gesture_solitaire.vision.background import Background
from gesture_solitaire.vision.colour import BLACK_LEVEL, Planes, planes, tint_distance
from gesture_solitaire.vision.overview import LEAST_COARSE_RADIUS_PX, Guess, directions
from gesture_solitaire.vision.plausibility import CLEAR_ERROR
from gesture_solitaire.vision.posture import Classifier
from gesture_solitaire.vision.silhouette import Silhouette, measure
from gesture_solitaire.vision.skin import tone_of
from gesture_solitaire.vision.window import Window

LEVELS = (0.3, 0.5, 0.7)
"""Thresholds to try, as shares of the strongest contrast in the picture."""
LEAST_SHARPNESS, PLAIN_SHARPNESS = 1.1, 1.3
"""Most real hands measure over 1.3, and most patches of wood, walls and clutter under 1."""
MOST_ERROR = 0.25
"""In palm radii. It keeps 99% of real hands, and a quarter of such patches."""
FINGER_RADII = 2.4
CHANGE = 8
"""Grey levels."""


@dataclass(frozen=True)
class Patch:
    """A region of skin colour in the overview."""

    silhouette: Silhouette
    rim: Mask
    tone: Floats
    error: float
    sharpness: float
    """Its outline's strength over that of the edges inside it."""

    @property
    def is_plainly_a_hand(self) -> bool:
        neat = self.sharpness > PLAIN_SHARPNESS and self.error < CLEAR_ERROR
        return neat and self.silhouette.has_spread_fingers()


class Suspect:
    """What may be a hand, and the background as it would be without it."""

    def __init__(self, picture: Image, patch: Patch) -> None:
        self.patch = patch
        self._window = Window.overview(picture)
        self._first = self._window.crop(picture)
        palm, direction = patch.silhouette.palm, patch.silhouette.wrist.direction
        x, y = self._window.to_picture(palm.centre).tolist()
        self.guess = Guess((x, y), palm.radius_px / self._window.scale, direction, patch.tone)
        # Fingers are dimmer than the palm and easily missed, so nowhere that they could be is trusted.
        covered = regions.grown(patch.silhouette.arm, round(0.3 * palm.radius_px) + 1)
        knuckles = np.add(palm.centre, np.multiply(direction, palm.radius_px)).astype(int).tolist()
        cv2.circle(covered, knuckles, round(FINGER_RADII * palm.radius_px), (255,), cv2.FILLED)
        self._covered = covered
        self.background = Background(picture, regions.resized(covered, picture.shape))
        self._elsewhere = ~regions.grown(regions.edges(patch.silhouette.arm), 2)

    def has_moved(self, picture: Image) -> bool | None:
        """True once its outline moves, False if something else does first, and None until then."""
        now = self._window.crop(picture)
        now = cv2.convertScaleAbs(now, alpha=_level(self._first) / _level(now))
        changed = above(cv2.cvtColor(cv2.absdiff(now, self._first), cv2.COLOR_BGR2GRAY), CHANGE)
        on_rim = cv2.mean(changed, self.patch.rim)[0] / 255
        elsewhere = cv2.mean(changed, self._elsewhere)[0] / 255
        near = cv2.countNonZero(cv2.bitwise_and(changed, self._covered))
        if on_rim > max(0.2, 6 * elsewhere) and near > 2 * (cv2.countNonZero(changed) - near):
            return True
        return False if elsewhere > 0.03 and on_rim < 3 * elsewhere else None


def find_suspect(picture: Image, classifier: Classifier) -> Suspect | None:
    small = Window.overview(picture).crop(picture)
    seen = planes(small)
    edges = cv2.cvtColor(regions.edges(small), cv2.COLOR_BGR2HSV)[..., 2]  # the strongest channel's
    patches = []
    for silhouette in _coloured_arms(seen):
        core = silhouette.core()
        _, red, blue = tone = tone_of(seen, core)
        rim = regions.edges(silhouette.arm) & regions.grown(silhouette.hand, 1)
        if (
            red > max(2, blue)
            and silhouette.palm.radius_px > LEAST_COARSE_RADIUS_PX
            and rim.any()
            and core.any()
        ):
            sharpness = quantile(edges[rim > 0], 0.25) / (quantile(edges[core > 0], 0.5) + 4.0)
            error = math.sqrt(abs(classifier.match(silhouette.signatures)["centre"].error))
            if sharpness > LEAST_SHARPNESS and error < MOST_ERROR:
                patches.append(Patch(silhouette, rim, tone, error, float(sharpness)))
    if not patches:
        return None
    return Suspect(picture, max(patches, key=lambda patch: (patch.is_plainly_a_hand, patch.sharpness)))


def _coloured_arms(seen: Planes) -> Iterator[Silhouette]:
    """Regions that reach in from an edge and are redder than the table, or simply unlike it."""
    luma, red, blue = (float(quantile(plane[::4, ::4].ravel(), 0.5)) for plane in seen)
    shade = (seen.luma + BLACK_LEVEL) / (luma + BLACK_LEVEL)
    unlike = tint_distance(seen, red, blue, shade) + 0.15 * np.abs(seen.luma - luma)
    for contrast in (cv2.blur(seen.red - red, (3, 3)), cv2.blur(unlike, (3, 3))):
        strongest = float(quantile(contrast[::2, ::2].ravel(), 0.98))
        for level in LEVELS if strongest > 5 else ():
            mask = above(contrast, level * strongest)
            for outline in regions.outlines(mask, 0.01 * mask.size)[:2]:
                insets = regions.insets(outline, mask.shape)
                if insets.min() < 3 and np.mean(insets == 0) < 0.25:
                    arm = regions.filled(outline, mask.shape)
                    yield measure(arm, directions(outline, arm)[0])


def _level(picture: Image) -> float:
    return sum(cv2.mean(picture)) + BLACK_LEVEL
