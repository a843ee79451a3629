"""One close look at a place where a hand may be, through every stage of the method."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask
from gesture_solitaire.shapes.voting import majority
from gesture_solitaire.vision import regions
from gesture_solitaire.vision.background import Background
from gesture_solitaire.vision.colour import colour_distance, planes
from gesture_solitaire.vision.foreground import difference, hidden_grain, subtract
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.overview import Guess
from gesture_solitaire.vision.posture import Classifier, Match
from gesture_solitaire.vision.silhouette import Silhouette, measure
from gesture_solitaire.vision.skin import SkinMasks, detect_skin, skin_distance, tone_of
from gesture_solitaire.vision.window import PALM_RADIUS_PX, Window


@dataclass(frozen=True)
class Sighting:
    """Pictures, masks and the outline are the window's. `found` is the same hand in the whole picture."""

    window: Window
    picture: Image
    table: Floats
    noise: float
    foreground: Mask
    skin: SkinMasks
    cleaned: Mask
    outline: Floats
    silhouette: Silhouette
    matches: dict[str, Match]
    contrast: float
    """How far the hand is from the table under it, in grey levels."""
    grain: Floats
    found: Guess

    @property
    def vote(self) -> Posture:
        return majority([match.posture for match in self.matches.values()])

    @property
    def votes(self) -> set[Posture]:
        return {match.posture for match in self.matches.values()}

    @property
    def error(self) -> float:
        """How far the outline is from the nearest template's, in palm radii."""
        return math.sqrt(max(self.matches["centre"].error, 0))

    @cached_property
    def reach_radii(self) -> float:
        """How far the fingers reach past the palm's centre."""
        palm = self.silhouette.palm
        return float(((self.outline - palm.centre) @ self.found.direction).max()) / palm.radius_px

    def inset_radii(self, ahead_radii: float) -> float:
        """How far inside the picture a point on the hand's axis is."""
        (x, y), (dx, dy), radius = self.found.palm, self.found.direction, self.found.radius_px
        x, y = x + ahead_radii * radius * dx, y + ahead_radii * radius * dy
        height, width = self.window.picture_shape
        return min(x, y, width - 1 - x, height - 1 - y) / radius

    @cached_property
    def loses_fingers(self) -> bool:
        """Whether the front of the hand runs into the picture's edge."""
        if self.inset_radii(self.reach_radii) > 1.5:
            return False
        (dx, dy), palm = self.found.direction, self.silhouette.palm
        along, across = ((self.outline - palm.centre) @ np.array([[dx, -dy], [dy, dx]])).T / palm.radius_px
        front = self.outline[(along > self.reach_radii - 0.5) & (np.abs(across) < 0.6)]
        return bool(
            regions.insets(self.window.to_picture(front), self.window.picture_shape).min(initial=np.inf)
            < 1 / self.window.scale
        )

    @property
    def is_clipped(self) -> bool:
        """Whether the picture's edge cuts off the fingers, or much of the palm."""
        return self.loses_fingers or self.inset_radii(0) < 0.6


def look(picture: Image, background: Background, guess: Guess, classifier: Classifier) -> Sighting | None:
    window = Window.close_up(picture, guess.palm, guess.radius_px, guess.direction)
    close_up, table = window.crop(picture), background.expected(window)
    seen = planes(close_up)
    known = planes(table)
    grain = hidden_grain(seen.luma, known.luma, background.exposure.noise)
    from_table, from_skin = difference(seen, known, grain), skin_distance(seen, guess.tone)
    if background.guessed is not None:
        # A guessed table is too rough to allow for shadows: there, the nearer colour wins.
        guessed = window.crop(background.guessed)
        cv2.copyTo(colour_distance(seen, *known), guessed, from_table)
        cv2.copyTo(colour_distance(seen, *guess.tone.tolist()), guessed, from_skin)
    foreground = subtract(from_table, from_skin, background.exposure.noise)
    skin = detect_skin(close_up, seen.luma, from_skin, guess.tone)
    cleaned = regions.dense(skin.fused(foreground))

    groups = regions.outlines(cleaned, PALM_RADIUS_PX**2)
    if not groups:
        return None
    expected = window.from_picture(guess.palm)
    outline = max(groups, key=lambda group: cv2.pointPolygonTest(group, expected, measureDist=True))
    silhouette = measure(regions.filled(outline, cleaned.shape), guess.direction)
    palm = silhouette.palm
    if not PALM_RADIUS_PX / 4 < palm.radius_px < 3 * PALM_RADIUS_PX:
        return None
    core = silhouette.core()
    x, y = window.to_picture(palm.centre).tolist()
    return Sighting(
        window=window,
        picture=close_up,
        table=table,
        noise=background.exposure.noise,
        foreground=foreground,
        skin=skin,
        cleaned=cleaned,
        outline=outline,
        silhouette=silhouette,
        matches=classifier.match(silhouette.signatures),
        contrast=cv2.mean(from_table, core)[0],
        grain=grain,
        found=Guess((x, y), palm.radius_px / window.scale, silhouette.wrist.direction, tone_of(seen, core)),
    )
