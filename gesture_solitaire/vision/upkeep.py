"""Keeping the background true while the light, the camera and the things on the table change."""

import cv2
import numpy as np

from gesture_solitaire.images import Image, Mask
from gesture_solitaire.vision import regions
from gesture_solitaire.vision.background import Background
from gesture_solitaire.vision.overview import Overview
from gesture_solitaire.vision.posture import Classifier
from gesture_solitaire.vision.track import Track

LEARN_EVERY_S = 0.19
SETTLE_S = 1.0


class Upkeep:
    def __init__(self, picture: Image, time_s: float, classifier: Classifier) -> None:
        self.background = Background(picture)
        self._learned_s = self._aligned_s = time_s
        self._hidden: Mask | None = None
        self._usual_misfit = 3.0
        self._last_luma = None
        self._still_s = None

    def adjust(self, picture: Image, time_s: float, track: Track | None) -> None:
        background = self.background
        hidden = hand_zone(track, picture.shape, 2.2) if track else None
        background.meter(picture, hidden)
        if background.misfit > 1.4 * self._usual_misfit + 0.5 and time_s - self._aligned_s > 0.1:
            self._aligned_s = time_s
            background.realign(picture, hidden)
        self._usual_misfit += 0.1 * (background.misfit - self._usual_misfit)

    def is_due(self, time_s: float) -> bool:
        return time_s - self._learned_s >= LEARN_EVERY_S

    def learn(self, picture: Image, overview: Overview, time_s: float, track: Track | None) -> None:
        elapsed_s, self._learned_s = time_s - self._learned_s, time_s
        luma = overview.seen.luma
        if self._last_luma is None:
            self._last_luma, self._still_s = luma, np.zeros_like(luma)
        moved = cv2.compare(cv2.absdiff(luma, self._last_luma), 10 + 2 * self.background.noise, cv2.CMP_GT)
        self._last_luma = luma
        self._still_s += elapsed_s
        self._still_s[regions.grown(regions.dense(moved), 10) > 0] = 0
        busy = regions.grown(overview.foreground, 6)
        settled = busy & cv2.compare(self._still_s, SETTLE_S, cv2.CMP_GE)
        if track:
            zone = cv2.resize(
                hand_zone(track, picture.shape, 4.0), luma.shape[::-1], interpolation=cv2.INTER_NEAREST
            )
            busy |= zone
            settled &= ~zone
        self.background.learn(picture, ~busy, elapsed_s)
        if cv2.countNonZero(settled):
            self.background.replace(picture, settled)


def hand_zone(track: Track, shape: tuple[int, ...], radii: float) -> Mask:
    found = track.sighting.found
    zone = np.zeros((shape[0] // 4, shape[1] // 4), np.uint8)
    palm, radius = np.divide(found.palm, 4), track.radius_px / 4
    ahead = (palm + np.multiply(found.direction, radius)).astype(int).tolist()
    elbow = (palm - np.multiply(found.direction, sum(zone.shape))).astype(int).tolist()
    cv2.circle(zone, ahead, round(radii * radius), (255,), cv2.FILLED)
    cv2.line(zone, ahead, elbow, (255,), max(round(1.6 * radii * radius), 1))
    return zone
