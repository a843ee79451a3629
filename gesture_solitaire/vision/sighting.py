"""One close look at a place where a hand may be, through every stage of the method."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask, Point
from gesture_solitaire.shapes.voting import majority
from gesture_solitaire.vision import regions
from gesture_solitaire.vision.background import Background
from gesture_solitaire.vision.colour import Planes, planes
from gesture_solitaire.vision.foreground import difference, subtract
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.posture import Classifier, Match
from gesture_solitaire.vision.silhouette import Silhouette, measure
from gesture_solitaire.vision.skin import SkinMasks, detect_skin, skin_distance
from gesture_solitaire.vision.window import PALM_RADIUS_PX, Window


@dataclass(frozen=True)
class Guess:
    """Where a hand is expected, in the picture's pixels, and its colour in YCrCb."""

    palm: Point
    radius_px: float
    direction: Point
    tone: Floats


@dataclass(frozen=True)
class Sighting:
    """Pictures and masks are the window's. `found` is the same hand in the whole picture."""

    window: Window
    picture: Image
    seen: Planes
    table: Planes
    from_table: Floats
    foreground: Mask
    skin: SkinMasks
    cleaned: Mask
    outline: Floats
    silhouette: Silhouette
    matches: dict[str, Match]
    found: Guess

    @property
    def vote(self) -> Posture:
        return majority([match.posture for match in self.matches.values()])

    @property
    def error(self) -> float:
        """How far the outline is from the nearest template's, in palm radii."""
        return math.sqrt(max(self.matches["centre"].error, 0))


def look(picture: Image, background: Background, guess: Guess, classifier: Classifier) -> Sighting | None:
    ahead = np.add(guess.palm, np.multiply(guess.direction, 0.3 * guess.radius_px))
    window = Window.close_up(picture, (ahead[0], ahead[1]), guess.radius_px)
    close_up = window.crop(picture)
    seen, table = planes(close_up), planes(background.expected(window))
    from_table = difference(seen, table, background.noise)
    from_skin = skin_distance(seen, guess.tone)
    foreground = subtract(from_table, from_skin, background.noise)
    skin = detect_skin(close_up, from_skin)
    cleaned = regions.dense(skin.fused(foreground))

    groups = regions.outlines(cleaned, PALM_RADIUS_PX**2)
    if not groups:
        return None
    expected = window.from_picture(guess.palm)
    outline = (
        groups[0]
        if len(groups) == 1
        else max(groups, key=lambda group: cv2.pointPolygonTest(group, expected, True))
    )
    arm = regions.filled(outline, cleaned.shape)
    silhouette = measure(arm, guess.direction)
    palm = silhouette.palm
    if palm.radius_px > 3 * PALM_RADIUS_PX:
        return None
    x, y = window.to_picture(palm.centre).tolist()
    tone = tone_at(seen, silhouette)
    found = Guess((x, y), palm.radius_px / window.scale, silhouette.wrist.direction, tone)
    matches = classifier.match(silhouette.signatures)
    return Sighting(
        window,
        close_up,
        seen,
        table,
        from_table,
        foreground,
        skin,
        cleaned,
        outline,
        silhouette,
        matches,
        found,
    )


def tone_at(seen: Planes, silhouette: Silhouette) -> Floats:
    """The mean colour of the hand, away from its outline."""
    core = silhouette.hand & cv2.compare(silhouette.distances, 0.2 * silhouette.palm.radius_px, cv2.CMP_GT)
    return np.array([cv2.mean(plane, core)[0] for plane in seen])
