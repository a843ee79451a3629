"""Why tracking is poor. Nothing is said while it is good, however dim or odd the picture."""

import cv2

from gesture_solitaire.images import Image
from gesture_solitaire.vision.hand import Trouble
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

    def update(self, picture: Image, track: Track | None, time_s: float) -> None:
        """`track` is the hand, or else whatever has lately moved like one."""
        latest = _diagnose(sum(cv2.mean(picture[::8, ::8])) / 3, track)
        if latest != self._latest:
            self._latest, self._since_s = latest, time_s
        self.trouble = latest if time_s - self._since_s > LASTING_S else None


def _diagnose(level: float, track: Track | None) -> Trouble | None:
    if track is None:
        return Trouble.TOO_DARK if level < BLACK else Trouble.TOO_BRIGHT if level > WHITE else None
    size = track.place.radius_px / min(track.sighting.window.frame_size)
    if not SMALLEST < size < LARGEST:
        return Trouble.TOO_SMALL if size <= SMALLEST else Trouble.TOO_LARGE
    if track.sighting.loses_fingers:
        return Trouble.CUT_OFF
    if track.is_sure and not track.vote.is_close:
        return None
    if max(level, track.tone[0]) < DIM:
        return Trouble.TOO_DARK
    return Trouble.FAINT if track.sighting.contrast < FAINT else Trouble.UNCLEAR
