"""Telling a hand from a mug, a sleeve, a shadow, a bare forearm, or the mark that one of them left."""

import cv2
import numpy as np

from gesture_solitaire.images import Mask
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.overview import Candidate, Overview
from gesture_solitaire.vision.sighting import Sighting
from gesture_solitaire.vision.track import Track

NEW_ERROR = 0.35
SAME_ERROR = 0.6


def is_new_hand(sighting: Sighting, candidate: Candidate) -> bool:
    if sighting.error > NEW_ERROR or sighting.found.radius_px < 5:
        return False
    luma, red, blue = sighting.found.tone
    if red - blue < 0:
        return False
    return candidate.gap_radii < (4 if sighting.vote == Posture.OPEN else 0.5)


def is_same_hand(sighting: Sighting, track: Track) -> bool:
    return sighting.error < SAME_ERROR and 0.6 < sighting.found.radius_px / track.radius_px < 1.5


def is_ghost(overview: Overview, region: Mask) -> bool:
    """Whether the region's outline is in the reference and not in the picture: something has left."""
    square = np.ones((3, 3), np.uint8)
    rim = cv2.morphologyEx(overview.foreground & region, cv2.MORPH_GRADIENT, square)
    now, before = (
        sum(
            cv2.mean(cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, square), rim)[0] * weight
            for plane, weight in zip(view, (1, 2, 2), strict=True)
        )
        for view in (overview.seen, overview.table)
    )
    return before > 1.5 * now
