"""Why tracking is poor, if it is."""

import cv2

from gesture_solitaire.images import Image
from gesture_solitaire.vision.foreground import noise_floor
from gesture_solitaire.vision.hand import Trouble
from gesture_solitaire.vision.track import Track

BLACK, DIM, WHITE = 14, 35, 250
SMALLEST, LARGEST = 0.03, 0.17
"""The palm's radius as a share of the picture's shorter side. A larger hand has no room to move."""


def diagnose(picture: Image, track: Track | None) -> Trouble | None:
    level = sum(cv2.mean(picture[::8, ::8])) / 3
    if track is None:
        return Trouble.TOO_DARK if level < BLACK else Trouble.TOO_BRIGHT if level > WHITE else None
    if max(level, track.sighting.found.tone[0]) < DIM:
        return Trouble.TOO_DARK
    size = track.radius_px / min(picture.shape[:2])
    if not SMALLEST < size < LARGEST:
        return Trouble.TOO_SMALL if size <= SMALLEST else Trouble.TOO_LARGE
    return Trouble.LIKE_TABLE if track.contrast < 3 * noise_floor(track.sighting.noise) else None
