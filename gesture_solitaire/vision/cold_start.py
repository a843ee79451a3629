"""Finding a hand that is already in the first picture, by colour and shape alone."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from gesture_solitaire.images import Image
from gesture_solitaire.vision import regions
from gesture_solitaire.vision.background import Background
from gesture_solitaire.vision.colour import BLACK_LEVEL, Planes, planes, tint_distance
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.overview import Guess, directions
from gesture_solitaire.vision.plausibility import NEW_ERROR
from gesture_solitaire.vision.posture import Classifier
from gesture_solitaire.vision.silhouette import Silhouette, measure
from gesture_solitaire.vision.skin import tone_of
from gesture_solitaire.vision.window import Window

LEVELS = (0.3, 0.5, 0.7)
"""Thresholds to try, as shares of the strongest contrast in the picture."""
COVER = 2.4
CHANGE = 12
"""Grey levels."""


class Suspect:
    """What may be a hand, and the background as it would be without it."""

    def __init__(self, picture: Image, silhouette: Silhouette) -> None:
        self._window = Window.overview(picture)
        self._first = self._window.crop(picture)
        self._silhouette = silhouette
        self._level = _level(self._first)
        self._covered = regions.grown(silhouette.arm, round(0.3 * silhouette.palm.radius_px) + 1)
        # Fingers are dimmer than the palm and are easily missed, so nothing where they could be is trusted.
        palm = silhouette.palm
        knuckles = np.add(palm.centre, np.multiply(silhouette.wrist.direction, palm.radius_px))
        cv2.circle(
            self._covered, knuckles.astype(int).tolist(), round(COVER * palm.radius_px), (255,), cv2.FILLED
        )
        self.background = Background(picture, regions.resized(self._covered, picture.shape))
        self._guess = cv2.convertScaleAbs(self.background.expected(self._window))
        x, y = self._window.to_picture(palm.centre).tolist()
        tone = tone_of(planes(self._first), silhouette.core())
        self.guess = Guess((x, y), palm.radius_px / self._window.scale, silhouette.wrist.direction, tone)
        self._is_plain = silhouette.has_spread_fingers()

    def verdict(self, picture: Image) -> bool | None:
        """Whether it is a hand, or None while nothing tells.

        Unless its fingers give it away, it must be the first thing to move, and leave what was guessed
        to be under it.
        """
        if self._is_plain:
            return True
        now, hand = self._window.crop(picture), self._silhouette.hand
        now = cv2.convertScaleAbs(now, alpha=self._level / _level(now))
        from_first, from_guess = (
            cv2.cvtColor(cv2.absdiff(now, other), cv2.COLOR_BGR2GRAY) for other in (self._first, self._guess)
        )
        changed = regions.dense(cv2.compare(from_first, CHANGE, cv2.CMP_GT))
        uncovered = cv2.countNonZero(changed & hand & cv2.compare(from_guess, from_first // 2, cv2.CMP_LT))
        if uncovered > max(0.01 * cv2.countNonZero(hand), 0.08 * cv2.countNonZero(changed)):
            return True
        return False if cv2.countNonZero(changed & ~self._covered) > 0.02 * changed.size else None


def _level(picture: Image) -> float:
    return sum(cv2.mean(picture)) + BLACK_LEVEL


def find_suspect(picture: Image, classifier: Classifier) -> Suspect | None:
    seen = planes(Window.overview(picture).crop(picture))
    ranked = []
    for silhouette in _coloured_arms(seen):
        match = classifier.match(silhouette.signatures)["centre"]
        _, red, blue = tone_of(seen, silhouette.core())
        if red > max(2, blue) and math.sqrt(abs(match.error)) < NEW_ERROR:
            # A threshold that loses the fingers leaves a good fist, so an open hand is worth more.
            rank = (not silhouette.has_spread_fingers(), match.posture != Posture.OPEN, match.error)
            ranked.append((rank, silhouette))
    return Suspect(picture, min(ranked, key=lambda pair: pair[0])[1]) if ranked else None


def _coloured_arms(seen: Planes) -> Iterator[Silhouette]:
    """Regions that reach in from an edge and are redder than the table, or simply unlike it."""
    luma, red, blue = (float(np.median(plane[::4, ::4])) for plane in seen)
    shade = (seen.luma + BLACK_LEVEL) / (luma + BLACK_LEVEL)
    unlike = tint_distance(seen, red, blue, shade) + 0.15 * np.abs(seen.luma - luma)
    for contrast in (cv2.blur(seen.red - red, (3, 3)), cv2.blur(unlike, (3, 3))):
        ranked = np.sort(contrast[::2, ::2], axis=None)
        strongest = float(ranked[len(ranked) * 98 // 100])
        for level in LEVELS if strongest > 5 else ():
            mask = cv2.compare(contrast, level * strongest, cv2.CMP_GT)
            for outline in regions.outlines(mask, 0.01 * mask.size)[:2]:
                insets = regions.insets(outline, mask.shape)
                if insets.min() < 3 and np.mean(insets == 0) < 0.25:
                    arm = regions.filled(outline, mask.shape)
                    yield measure(arm, next(directions(outline, arm)))
