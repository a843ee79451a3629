"""Keeping the background true while the light, the camera and the things on the table change."""

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask
from gesture_solitaire.vision import regions
from gesture_solitaire.vision.arrays import above
from gesture_solitaire.vision.background import Background
from gesture_solitaire.vision.cold_start import Suspect, find_suspect
from gesture_solitaire.vision.overview import Guess, Overview
from gesture_solitaire.vision.posture import Classifier
from gesture_solitaire.vision.track import Track

LEARN_EVERY_S, CALM_LEARN_EVERY_S = 0.2, 0.7
METER_EVERY_S = ALIGN_EVERY_S = 0.09
SETTLE_S = 1.0
"""A thing that belongs to no hand is table after lying still for this long."""
STALE_S = 0.3
ARM_RADII, SHADOW_RADII = 2.2, 4.0
"""How far from the hand's axis the arm, and its shadow, may lie."""


class Upkeep:
    def __init__(self, picture: Image, time_s: float, classifier: Classifier) -> None:
        self._classifier = classifier
        self.restart(picture, time_s, None)

    def forget(self, picture: Image, time_s: float) -> None:
        """What was taken for a hand is part of the table, until it moves."""
        self.restart(picture, time_s, None, trust_looks=False)

    def restart(self, picture: Image, time_s: float, track: Track | None, trust_looks: bool = True) -> None:
        """Take this picture for the table, but for the hand that is in it."""
        self.background = Background(picture, _arm(track, picture.shape, margin_radii=0.5) if track else None)
        self._suspect: Suspect | None = None if track else find_suspect(picture, self._classifier)
        self.lead: Guess | None = None
        """Where the hand was when it was found in the reference."""
        if trust_looks and self._suspect and self._suspect.patch.is_plainly_a_hand:
            self._decide_on(self._suspect, True)
        self._learned_s = self._metered_s = self._aligned_s = self._fitted_s = time_s
        self._usual_misfit = 3.0
        self._last_luma: Floats | None = None
        self._still_s: Floats = np.zeros(0)

    def adjust(self, picture: Image, time_s: float, track: Track | None) -> None:
        """Bring the background to this picture's exposure and aim."""
        if self._suspect:
            self._decide_on(
                self._suspect, False if track and track.is_proven else self._suspect.has_moved(picture)
            )
        if (
            track
            and not track.is_settled
            and not track.was_missed
            and time_s - self._metered_s < METER_EVERY_S
        ):
            return  # these looks are for the fingers, not for a change of light
        self._metered_s, background = time_s, self.background
        hidden = _zone(track, picture.shape, ARM_RADII) if track else None
        background.meter(picture, hidden)
        if (
            background.exposure.misfit > 1.4 * self._usual_misfit + 0.5
            and time_s - self._aligned_s > ALIGN_EVERY_S
        ):
            self._aligned_s = time_s
            background.realign(picture, hidden)
        self._usual_misfit += 0.1 * (background.exposure.misfit - self._usual_misfit)
        if not background.is_stale:
            self._fitted_s = time_s
        elif time_s - self._fitted_s > STALE_S:
            self.restart(picture, time_s, track)

    def _decide_on(self, suspect: Suspect, is_hand: bool | None) -> None:
        self._suspect = suspect if is_hand is None else None
        if is_hand:
            self.background, self.lead = suspect.background, suspect.guess

    def hand_lost(self, picture: Image, track: Track) -> None:
        """A guessed table breeds phantoms, so take what shows now, except where the hand last was."""
        if (guessed := self.background.guessed) is not None:
            self.background.replace(picture, guessed & ~_arm(track, picture.shape, margin_radii=1))

    def is_due(self, time_s: float, track: Track | None) -> bool:
        is_calm = track and not track.is_doubtful and self.background.guessed is None
        return time_s - self._learned_s >= (CALM_LEARN_EVERY_S if is_calm else LEARN_EVERY_S)

    def learn(self, picture: Image, overview: Overview, time_s: float, track: Track | None) -> None:
        """Learn wherever there is no hand."""
        elapsed_s, self._learned_s = time_s - self._learned_s, time_s
        busy = regions.grown(overview.foreground, 6)
        settled = busy & self._settled(overview.seen.luma, elapsed_s)
        if track:
            zone = regions.resized(_zone(track, picture.shape, SHADOW_RADII), busy.shape)
            busy, settled = busy | zone, settled & ~zone
            if self.background.guessed is not None and track.is_settled:
                uncovered = self.background.guessed & ~_arm(track, picture.shape, margin_radii=0.15)
                self.background.improve_guess(picture, uncovered)
        self.background.learn(picture, ~busy, elapsed_s)
        self.background.replace(picture, settled)

    def _settled(self, luma: Floats, elapsed_s: float) -> Mask:
        if self._last_luma is None:
            self._last_luma, self._still_s = luma, np.zeros_like(luma)
        moved = above(cv2.absdiff(luma, self._last_luma), 10 + 2 * self.background.exposure.noise)
        self._last_luma = luma
        # The middle of a moving arm hardly changes, so it goes by its edges.
        self._still_s = (self._still_s + elapsed_s) * (regions.grown(regions.dense(moved), 10) == 0)
        return above(self._still_s, SETTLE_S)


def _zone(track: Track, shape: tuple[int, ...], radii: float) -> Mask:
    """A coarse mask of everything near the hand and its arm."""
    zone = np.zeros((shape[0] // 4 + 1, shape[1] // 4 + 1), np.uint8)
    _draw_arm(zone, track, scale=0.25, ahead_radii=1, half_width_radii=radii)
    return zone


def _arm(track: Track, shape: tuple[int, ...], margin_radii: float) -> Mask:
    arm = np.zeros(shape[:2], np.uint8)
    cv2.fillPoly(arm, [track.sighting.window.to_picture(track.sighting.outline).astype(np.int32)], (255,))
    _draw_arm(arm, track, scale=1, ahead_radii=-1, half_width_radii=1.1)
    return regions.grown(arm, round(margin_radii * track.radius_px) + 1)


def _draw_arm(canvas: Mask, track: Track, scale: float, ahead_radii: float, half_width_radii: float) -> None:
    found, radius = track.sighting.found, scale * track.radius_px
    ends = np.multiply(track.palm, scale) + np.outer(
        [ahead_radii * radius, -sum(canvas.shape)], found.direction
    )
    start, elbow = ends.astype(int).tolist()
    cv2.line(canvas, start, elbow, (255,), max(round(2 * half_width_radii * radius), 1))
