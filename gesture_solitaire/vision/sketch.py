"""What a close look saw, ready to be reported wherever the palm has moved since."""

import numpy as np

from gesture_solitaire.images import Point
from gesture_solitaire.vision.hand import Hand, Posture
from gesture_solitaire.vision.sighting import Sighting

FIST_REACH_RADII, FLAT_REACH_RADII = 1.4, 2.7


class Sketch:
    def __init__(self, sighting: Sighting) -> None:
        palm, wrist = sighting.silhouette.palm, sighting.silhouette.wrist
        on_hand = sighting.outline @ wrist.direction > np.dot(wrist.middle, wrist.direction)
        self._points = (
            np.concatenate([wrist.ends, sighting.outline[on_hand]]) - palm.centre
        ) / sighting.window.scale
        self._direction = wrist.direction
        self._votes = {name: match.posture for name, match in sighting.matches.items()}
        openness = (sighting.reach_radii - FIST_REACH_RADII) / (FLAT_REACH_RADII - FIST_REACH_RADII)
        self._openness = min(max(openness, 0.0), 1.0)
        self._at_edge = sighting.inset_radii(FLAT_REACH_RADII) < 0 or sighting.inset_radii(0) < 1.1

    def hand(self, posture: Posture, palm: Point, radius_px: float, factor: int) -> Hand:
        """In a frame `factor` times the size of the picture that `palm` and `radius_px` are in."""
        palm = ((palm[0] + 0.5) * factor - 0.5, (palm[1] + 0.5) * factor - 0.5)
        points = self._points * factor + palm
        left, right = points[:2].tolist()
        return Hand(
            posture=posture,
            palm=palm,
            radius_px=radius_px * factor,
            direction=self._direction,
            wrist=(tuple(left), tuple(right)),
            outline=points[2:],
            votes=self._votes,
            openness=self._openness,
            at_edge=self._at_edge,
        )
