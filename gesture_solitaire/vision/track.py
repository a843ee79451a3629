"""What is remembered of the hand between frames."""

import math

import cv2
import numpy as np

from gesture_solitaire.images import Point
from gesture_solitaire.vision.hand import Hand, Posture
from gesture_solitaire.vision.sighting import Guess, Sighting

CLOSE_S = 0.03
OPEN_S = 0.06
RADIUS_S = 0.3
TONE_S = 0.1
FIST_REACH_RADII, FLAT_REACH_RADII = 1.4, 2.7


class Track:
    def __init__(self, sighting: Sighting, time_s: float) -> None:
        self.sighting = sighting
        self.time_s = time_s
        self.posture = sighting.vote
        self.radius_px = sighting.found.radius_px
        self.tone = sighting.found.tone
        self._velocity = np.zeros(2)
        self._dissent_since_s: float | None = None
        self._at_edge = False

    def expected(self, time_s: float) -> Guess:
        found = self.sighting.found
        x, y = (found.palm + self._velocity * min(time_s - self.time_s, 0.1)).tolist()
        return Guess((x, y), self.radius_px, found.direction, self.tone)

    def is_near(self, guess: Guess) -> bool:
        return math.dist(guess.palm, self.sighting.found.palm) < 4 * self.radius_px

    def update(self, sighting: Sighting, time_s: float, shape: tuple[int, ...]) -> None:
        elapsed_s, found = time_s - self.time_s, sighting.found
        if elapsed_s > 0:
            self._velocity = 0.8 * np.subtract(found.palm, self.sighting.found.palm) / elapsed_s
            self.radius_px += (found.radius_px - self.radius_px) * -math.expm1(-elapsed_s / RADIUS_S)
            self.tone = self.tone + (found.tone - self.tone) * -math.expm1(-elapsed_s / TONE_S)
        self.sighting, self.time_s = sighting, time_s

        def inset(radii: float) -> float:
            x, y = np.add(found.palm, np.multiply(found.direction, radii * self.radius_px))
            return float(min(x, y, shape[1] - 1 - x, shape[0] - 1 - y)) / self.radius_px

        self._at_edge = inset(FLAT_REACH_RADII) < 0 or inset(0) < 1
        clipped = inset(self._reach_radii()) < 0.15 or inset(0) < 0.6
        self._decide(time_s, clipped)

    def _decide(self, time_s: float, clipped: bool) -> None:
        votes = [match.posture for match in self.sighting.matches.values()]
        if self.posture == Posture.CLOSED:
            dissent, wait_s = Posture.CLOSED not in votes, OPEN_S
        else:
            dissent, wait_s = self.sighting.vote == Posture.CLOSED and not clipped, CLOSE_S
        if not dissent:
            self._dissent_since_s = None
            return
        if self._dissent_since_s is None:
            self._dissent_since_s = time_s
        if time_s - self._dissent_since_s >= wait_s:
            self.posture, self._dissent_since_s = self.sighting.vote, None

    def _reach_radii(self) -> float:
        palm = self.sighting.silhouette.palm
        return (
            float(((self.sighting.outline - palm.centre) @ self.sighting.found.direction).max())
            / palm.radius_px
        )

    def hand(self, factor: int) -> Hand:
        sighting = self.sighting

        def in_frame(points: np.ndarray | Point) -> np.ndarray:
            return (sighting.window.to_picture(points) + 0.5) * factor - 0.5

        silhouette = sighting.silhouette
        palm, left, right = (
            tuple(p) for p in in_frame(np.array([silhouette.palm.centre, *silhouette.wrist.ends])).tolist()
        )
        outline = sighting.outline[
            (sighting.outline - silhouette.wrist.middle) @ silhouette.wrist.direction > 0
        ]
        openness = (self._reach_radii() - FIST_REACH_RADII) / (FLAT_REACH_RADII - FIST_REACH_RADII)
        return Hand(
            posture=self.posture,
            palm=palm,
            radius_px=self.radius_px * factor,
            direction=sighting.found.direction,
            wrist=(left, right),
            outline=in_frame(outline),
            votes={name: match.posture for name, match in sighting.matches.items()},
            openness=min(max(openness, 0.0), 1.0),
            at_edge=self._at_edge,
        )
