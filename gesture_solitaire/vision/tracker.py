"""Follows one hand from frame to frame."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gesture_solitaire.images import Floats, Image, Point
from gesture_solitaire.vision.background import Background
from gesture_solitaire.vision.cues import is_backwards
from gesture_solitaire.vision.glide import Stillness
from gesture_solitaire.vision.hand import Hand, Trouble
from gesture_solitaire.vision.overview import Overview, survey
from gesture_solitaire.vision.plausibility import Clarity, clarity, is_good, is_same_size, is_still_a_hand
from gesture_solitaire.vision.search import search
from gesture_solitaire.vision.sighting import Sighting, look
from gesture_solitaire.vision.templates import (
    Template,
    classifier_for,
    fourier_voter_for,
    shipped_templates,
    shipped_weights,
)
from gesture_solitaire.vision.track import Track
from gesture_solitaire.vision.trouble import Diagnosis
from gesture_solitaire.vision.upkeep import Upkeep
from gesture_solitaire.vision.window import shrink, shrink_factor

LEAST_SIDE_PX = 32
LOOK_EVERY_S = 0.24
"""However little seems to change."""
COAST_S = 0.15
"""A hand that vanishes is still reported for this long, which bridges a blurred frame or two."""


class HandTracker:
    """Give it every frame, in order. The same frames and times always give the same hands."""

    def __init__(
        self,
        templates: Sequence[Template] | None = None,
        skin_tone: Floats | None = None,
        weights: Floats | None = None,
    ) -> None:
        """A calibration may supply the player's templates, their skin in YCrCb, and Fourier weights."""
        templates = templates or shipped_templates()
        self._classifier = classifier_for(templates)
        self._fourier = fourier_voter_for(templates, shipped_weights() if weights is None else weights)
        self._skin_tone = None if skin_tone is None else np.asarray(skin_tone)
        self._frame_shape: tuple[int, ...] = ()
        self._looked_s = -math.inf
        self._upkeep: Upkeep | None = None
        self._track: Track | None = None
        self._stillness: Stillness | None = None
        self.sighting: Sighting | None = None
        """Every stage of the latest close look, if it showed a hand. It is kept while the shape holds."""
        self._diagnosis = Diagnosis()

    @property
    def trouble(self) -> Trouble | None:
        """Why tracking is poor, if it is."""
        return self._diagnosis.trouble

    def update(self, frame_bgr: Image, time_s: float) -> Hand | None:
        if frame_bgr.dtype != np.uint8 or frame_bgr.shape[2:] != (3,):
            raise ValueError(f"a frame must be 8-bit BGR, not {frame_bgr.dtype} of shape {frame_bgr.shape}")
        if frame_bgr.shape != self._frame_shape or time_s < self._looked_s:
            self._frame_shape = frame_bgr.shape
            self._upkeep = self._track = self._stillness = None
        factor = shrink_factor(frame_bgr)
        if min(frame_bgr.shape[:2]) < LEAST_SIDE_PX * factor:
            return None
        is_due = time_s - self._looked_s > LOOK_EVERY_S
        glided = self._track.glide(frame_bgr, factor, time_s) if self._track else None
        if self._track and glided and not is_due:
            self._track.move(glided, time_s)
        elif is_due or not (self._stillness and self._stillness.holds(frame_bgr)):
            noise = self._look(shrink(frame_bgr, factor), time_s, glided).exposure.noise
            self._stillness = None if self._track else Stillness(frame_bgr, noise)
        return self._track.hand(factor) if self._track else None

    def _look(self, picture: Image, time_s: float, glided: Point | None) -> Background:
        self._looked_s = time_s
        upkeep = self._upkeep = self._upkeep or Upkeep(picture, time_s, self._classifier)
        upkeep.adjust(picture, time_s, self._track)
        background, is_due = upkeep.background, upkeep.is_due(time_s, self._track)

        self.sighting = self._follow(picture, background, time_s, is_due)
        overview = survey(picture, background, self._skin_tone) if is_due or not self.sighting else None
        if overview and self.sighting and is_backwards(self.sighting, overview):
            self._track = self.sighting = None
        if overview and (not self.sighting or self._may_be_wrong(overview)):
            lead = None if self._track else upkeep.lead
            self._consider(search(picture, overview, background, self._classifier, lead))
            if is_due and not self.sighting and (keener := overview.keener()):
                self._consider(search(picture, keener, background, self._classifier, None))
        followed = self._track
        self._remember(background, time_s, glided)
        if followed and followed.is_proven and not self._track:
            upkeep.hand_lost(picture, followed)

        if self._track and self._track.is_a_thing:
            self._track = self.sighting = None
            upkeep.forget(picture, time_s)
        elif overview and is_due:
            upkeep.learn(picture, overview, time_s, self._track)
            self._diagnosis.update(picture, overview, self._track, time_s)
        return background

    def _follow(self, picture: Image, background: Background, time_s: float, is_due: bool) -> Sighting | None:
        if self._track is None:
            return None
        guess = self._track.expected(time_s, background.exposure.gain)
        classifier = self._track.grip.classifier(self._classifier)
        sighting = look(picture, background, guess, classifier)
        if sighting and math.dist(sighting.found.palm, guess.palm) > 0.7 * guess.radius_px:
            # So far off centre, the window may have cut off the fingers.
            sighting = look(picture, background, replace(guess, palm=sighting.found.palm), classifier)
        if sighting is None or not is_same_size(sighting, guess.radius_px):
            return None
        # A good hand that was there a moment ago is examined only now and then.
        is_taken_on_trust = (
            self._track.is_proven and not (is_due or self._track.was_missed) and is_good(sighting)
        )
        return sighting if is_taken_on_trust or is_still_a_hand(sighting, self._track.is_proven) else None

    def _may_be_wrong(self, overview: Overview) -> bool:
        track = self._track
        is_clear = self.sighting is not None and clarity(self.sighting) == Clarity.OPEN_HAND
        return (
            track is None
            or (track.is_doubtful and not is_clear)
            or overview.thickest_px() > 2 * track.radius_px
        )

    def _consider(self, rival: Sighting | None) -> None:
        """Take what the search found, if the hand is lost or this is plainly a better one."""
        track = self._track
        if rival is None or (track and self.sighting and not track.yields_to(rival)):
            return
        if track and not track.continues_as(rival):
            if track.is_proven and not self.sighting:
                return  # one missed frame is no reason to change hands
            self._track = None
        self.sighting = rival

    def _remember(self, background: Background, time_s: float, glided: Point | None) -> None:
        if self.sighting:
            self._track = self._track or Track(self.sighting, time_s, background.exposure.gain, self._fourier)
            self._track.update(self.sighting, time_s, background.exposure.gain, glided)
            if not self._track.is_doubtful:
                self._skin_tone = self.sighting.found.tone
        elif self._track:
            self._track.miss()
            if time_s - self._track.time_s > COAST_S:
                self._track = None
