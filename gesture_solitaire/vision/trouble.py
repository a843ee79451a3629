"""Why tracking is poor. A dim or faint picture is blamed only while the hand is in doubt."""

import cv2

from gesture_solitaire.images import Image
from gesture_solitaire.vision.hand import Trouble
from gesture_solitaire.vision.sighting import Sighting
from gesture_solitaire.vision.track import Track

BLACK, DIM, WHITE = 8, 30, 247
"""Mean grey levels: of a covered lens, of a picture in which noise rivals a hand, and of a burnt-out one."""
SMALLEST, LARGEST = 0.03, 0.22
"""Palm radii over the picture's shorter side: the least that a search finds, and the most that can move."""
FAINT = 25.0
"""The contrast below which the staged suites begin to lose hands."""
LASTING_S = 0.6
"""A hand on its way in or out is cut off and unclear for a moment, and nobody needs telling."""


class Diagnosis:
    def __init__(self) -> None:
        self.trouble: Trouble | None = None
        self._latest: Trouble | None = None
        self._since_s = 0.0
        self._near_miss: Sighting | None = None

    def note_near_miss(self, sighting: Sighting) -> None:
        """Something has come into the picture that is nearly enough like a hand."""
        self._near_miss = sighting

    def update(self, picture: Image, track: Track | None, time_s: float) -> None:
        sighting = track.sighting if track else self._near_miss
        is_good = track is not None and track.is_sure and not track.vote.is_marginal
        recent = sighting if sighting and time_s - sighting.time_s < LASTING_S else None
        latest = _diagnose(sum(cv2.mean(picture[::8, ::8])) / 3, recent, is_good)
        if latest != self._latest:
            self._latest, self._since_s = latest, time_s
        self.trouble = latest if time_s - self._since_s > LASTING_S else None


def _diagnose(level: float, sighting: Sighting | None, is_good: bool) -> Trouble | None:
    if sighting is None:
        return Trouble.TOO_DARK if level < BLACK else Trouble.TOO_BRIGHT if level > WHITE else None
    size = sighting.found.radius_px / min(sighting.close_up.frame_size)
    if not SMALLEST < size < LARGEST:
        return Trouble.TOO_SMALL if size <= SMALLEST else Trouble.TOO_LARGE
    if sighting.loses_fingers:
        return Trouble.CUT_OFF
    if is_good:
        return None
    if max(level, sighting.tone[0]) < DIM:
        return Trouble.TOO_DARK
    return Trouble.FAINT if sighting.contrast < FAINT else Trouble.UNCLEAR
