"""Waiting for an empty table, and for a steady hand."""

import math
from collections import deque

import cv2
import numpy as np

from gesture_solitaire.calibration.glimpse import Glimpse, usual_reach
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.images import Image
from gesture_solitaire.vision.tracker import HandTracker

EMPTY_S = 2.0
"""Long enough to read the request, and for the exposure to settle."""
STUBBORN_S = 8.0
"""A "hand" that lies still for this long is a thing, and other movement this long will not stop."""
CHANGE, CHANGED_SHARE = 14, 0.01
STEADY_S = 0.4
WOBBLE_RADII, TREMOR_RADII = 0.25, 0.8
FLEX_RADII = 0.35
"""A still, flat hand's reach wanders by 0.3 between looks."""


class TableWatch:
    def __init__(self) -> None:
        self.tracker = HandTracker()
        self.sees_hand = False
        self._still: Image | None = None
        self._moved_s = self._hand_s = 0.0

    def emptiness(self, frame: Frame) -> float:
        """From 1 up, this frame shows the empty table."""
        now_s = frame.time_s
        self.sees_hand = self.tracker.update(frame.bgr, now_s) is not None
        small = cv2.resize(cv2.resize(frame.bgr, (160, 120)), (40, 30), interpolation=cv2.INTER_AREA)
        if self._still is None or self.sees_hand:
            self._hand_s = now_s
        if self._still is None or np.mean(cv2.absdiff(small, self._still) > CHANGE) > CHANGED_SHARE:
            self._still, self._moved_s = small, now_s
        shorter_s, longer_s = sorted((now_s - self._moved_s, now_s - self._hand_s))
        return max(shorter_s / EMPTY_S, longer_s / STUBBORN_S)


class Steadiness:
    def __init__(self) -> None:
        self.held_s = 0.0
        """How long the hand has kept its place."""
        self._since_s = 0.0
        self._recent: deque[Glimpse] = deque()

    def update(self, glimpse: Glimpse, is_shaky: bool) -> None:
        recent, wobble_px = (
            self._recent,
            (TREMOR_RADII if is_shaky else WOBBLE_RADII) * glimpse.hand.radius_px,
        )
        while len(recent) > 2 and glimpse.time_s - recent[1].time_s >= STEADY_S:
            recent.popleft()
        while recent and any(math.dist(each.palm, glimpse.palm) > wobble_px for each in recent):
            recent.popleft()
            self._since_s = recent[0].time_s if recent else glimpse.time_s
        if not recent or glimpse.time_s - recent[-1].time_s > STEADY_S:
            recent.clear()
            self._since_s = glimpse.time_s
        recent.append(glimpse)
        self.held_s = glimpse.time_s - self._since_s

    @property
    def typical(self) -> Glimpse | None:
        """The middling one of the last few glimpses, if neither the hand nor its fingers are moving."""
        recent = list(self._recent)
        if self.held_s < STEADY_S or len(recent) < 3:
            return None
        half = len(recent) // 2
        if abs(usual_reach(recent[:half]) - usual_reach(recent[half:])) > FLEX_RADII:
            return None
        return sorted(recent, key=lambda glimpse: glimpse.reach_radii)[half]
