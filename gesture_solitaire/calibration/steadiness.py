"""Waiting for a steady hand."""

import math
from collections import deque

from gesture_solitaire.calibration.sample import Sample, usual_reach

STEADY_S = 0.4
WOBBLE_RADII, TREMOR_RADII = 0.25, 1.2
"""How far a steady hand, and a shaking one, may wander and still count as keeping its place."""
FLEX_RADII = 0.35
"""A still, flat hand's reach wanders by 0.3 between looks."""


class Steadiness:
    def __init__(self) -> None:
        self.held_s = 0.0
        """How long the hand has kept its place."""
        self._since_s = 0.0
        self._recent: deque[Sample] = deque()

    def update(self, sample: Sample, is_shaky: bool) -> None:
        recent = self._recent
        wobble_px = (TREMOR_RADII if is_shaky else WOBBLE_RADII) * sample.hand.radius_px
        while len(recent) > 2 and sample.time_s - recent[1].time_s >= STEADY_S:
            recent.popleft()
        while recent and any(math.dist(each.palm, sample.palm) > wobble_px for each in recent):
            recent.popleft()
            self._since_s = recent[0].time_s if recent else sample.time_s
        if not recent or sample.time_s - recent[-1].time_s > STEADY_S:
            recent.clear()
            self._since_s = sample.time_s
        recent.append(sample)
        self.held_s = sample.time_s - self._since_s

    @property
    def typical(self) -> Sample | None:
        """The middling one of the last few samples, if neither the hand nor its fingers are moving."""
        recent = list(self._recent)
        if self.held_s < STEADY_S or len(recent) < 3:
            return None
        half = len(recent) // 2
        if abs(usual_reach(recent[:half]) - usual_reach(recent[half:])) > FLEX_RADII:
            return None
        return sorted(recent, key=lambda sample: sample.reach_radii)[half]
