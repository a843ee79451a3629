"""Why tracking is poor, if it is."""

import cv2

from gesture_solitaire.images import Image
from gesture_solitaire.vision.foreground import noise_floor
from gesture_solitaire.vision.hand import Trouble
from gesture_solitaire.vision.overview import Overview, arms
from gesture_solitaire.vision.track import Track

BLACK, DIM, WHITE = 14, 35, 250
SMALLEST, LARGEST = 0.032, 0.16
"""The palm's radius as a share of the picture's shorter side. A larger hand has no room to move."""
FAINT_FLOORS = 6.0
LASTING_S = 0.45
"""A hand on its way in is small and faint for a moment, and nobody needs telling."""


class Diagnosis:
    def __init__(self) -> None:
        self.trouble: Trouble | None = None
        self._latest: Trouble | None = None
        self._since_s = 0.0

    def update(self, picture: Image, overview: Overview, track: Track | None, time_s: float) -> None:
        level = sum(cv2.mean(picture[::8, ::8])) / 3
        latest = _with_hand(track, level) if track else _without_hand(overview, level)
        if latest != self._latest:
            self._latest, self._since_s = latest, time_s
        self.trouble = latest if time_s - self._since_s > LASTING_S else None


def _with_hand(track: Track, level: float) -> Trouble | None:
    if max(level, track.sighting.found.tone[0]) < DIM:
        return Trouble.TOO_DARK
    if track.contrast < FAINT_FLOORS * noise_floor(track.sighting.noise):
        return Trouble.LIKE_TABLE
    return _of_size(track.radius_px, track.sighting.window.picture_shape)


def _without_hand(overview: Overview, level: float) -> Trouble | None:
    if not BLACK < level < WHITE:
        return Trouble.TOO_DARK if level <= BLACK else Trouble.TOO_BRIGHT
    arm = next(arms(overview), None)
    if arm and arm.gap_px == 0 and (guess := next(arm.guesses(), None)):
        _, red, blue = guess.tone
        return _of_size(guess.radius_px, overview.window.picture_shape) if red > max(blue, 3) else None
    return None


def _of_size(radius_px: float, picture_shape: tuple[int, int]) -> Trouble | None:
    size = radius_px / min(picture_shape)
    return Trouble.TOO_SMALL if size < SMALLEST else Trouble.TOO_LARGE if size > LARGEST else None
