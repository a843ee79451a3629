"""Follows one hand from frame to frame."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from gesture_solitaire.images import Image, Mask
from gesture_solitaire.vision import regions
from gesture_solitaire.vision.background import Background
from gesture_solitaire.vision.hand import Hand, Posture, Trouble
from gesture_solitaire.vision.overview import Candidate, Overview, candidates, survey
from gesture_solitaire.vision.plausibility import is_ghost, is_new_hand, is_same_hand
from gesture_solitaire.vision.sighting import Guess, Sighting, look
from gesture_solitaire.vision.templates import Template, classifier_for, shipped_classifier
from gesture_solitaire.vision.track import Track
from gesture_solitaire.vision.upkeep import Upkeep
from gesture_solitaire.vision.window import shrink

UPKEEP_S = 0.19
COAST_S = 0.15


class HandTracker:
    """Give it every frame, in order. The same frames and times always give the same hands."""

    def __init__(self, templates: Sequence[Template] | None = None) -> None:
        self._classifier = classifier_for(templates) if templates else shipped_classifier()
        self._upkeep: Upkeep | None = None
        self._track: Track | None = None
        self.sighting: Sighting | None = None
        """Every stage of the last frame, if it showed a hand."""
        self.trouble: Trouble | None = None

    def update(self, frame_bgr: Image, time_s: float) -> Hand | None:
        picture, factor = shrink(frame_bgr)
        if self._upkeep is None or self._upkeep.background.shape != picture.shape:
            self._upkeep, self._track = Upkeep(picture, time_s, self._classifier), None
        upkeep = self._upkeep
        upkeep.adjust(picture, time_s, self._track)
        background = upkeep.background

        overview = None
        self.sighting = self._follow(picture, background, time_s)
        if self.sighting is None:
            overview = survey(picture, background)
            self.sighting = self._search(picture, upkeep, overview)
            if self._track and (
                time_s - self._track.time_s > COAST_S
                or (self.sighting and not self._track.is_near(self.sighting.found))
            ):
                self._track = None
        if self.sighting:
            self._track = self._track or Track(self.sighting, time_s)
            self._track.update(self.sighting, time_s, picture.shape)
        if upkeep.is_due(time_s):
            upkeep.learn(picture, overview or survey(picture, background), time_s, self._track)
        return self._track.hand(factor) if self._track else None

    def _follow(self, picture: Image, background: Background, time_s: float) -> Sighting | None:
        if self._track is None:
            return None
        guess = self._track.expected(time_s)
        sighting = look(picture, background, guess, self._classifier)
        if sighting and math.dist(sighting.found.palm, guess.palm) > guess.radius_px:
            guess = replace(guess, palm=sighting.found.palm)
            sighting = look(picture, background, guess, self._classifier)
        return sighting if sighting and is_same_hand(sighting, self._track) else None

    def _search(self, picture: Image, upkeep: Upkeep, overview: Overview) -> Sighting | None:
        for candidate in candidates(overview):
            if is_ghost(overview, candidate.region):
                upkeep.background.replace(picture, candidate.region)
                continue
            first = look(picture, upkeep.background, candidate.guess, self._classifier)
            sighting = first and look(picture, upkeep.background, first.found, self._classifier)
            if sighting and is_new_hand(sighting, candidate):
                return sighting
        return None
