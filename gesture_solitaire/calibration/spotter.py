"""Finds the hand for a calibration, even a hand that the tracker would not take for one."""

from dataclasses import replace

from gesture_solitaire.calibration.glimpse import Glimpse
from gesture_solitaire.calibration.profile import Profile, Shape
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.images import Image
from gesture_solitaire.vision.background import Background
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.overview import arms, survey
from gesture_solitaire.vision.plausibility import NEW_ERROR
from gesture_solitaire.vision.sighting import look
from gesture_solitaire.vision.templates import classifier_for, shipped_templates
from gesture_solitaire.vision.tracker import HandTracker
from gesture_solitaire.vision.window import shrink, shrink_factor

LOST_S = 0.5


def tracker_over(table: Frame, profile: Profile) -> HandTracker:
    """A tracker that has seen the empty table."""
    tracker = profile.tracker()
    tracker.update(table.bgr, table.time_s)
    return tracker


class Spotter:
    def __init__(self, table: Frame) -> None:
        self.table = table
        self.tracker = tracker_over(table, Profile())
        self._classifier = classifier_for(shipped_templates())
        self._seen_s = table.time_s

    def see(self, frame: Frame) -> Glimpse | None:
        hand = self.tracker.update(frame.bgr, frame.time_s)
        if hand and (sighting := self.tracker.sighting):
            self._seen_s = frame.time_s
            return Glimpse.of(hand, sighting, frame.time_s)
        if frame.time_s - self._seen_s > LOST_S:
            self._seen_s = frame.time_s
            self._welcome_stranger(frame)
        return None

    def _welcome_stranger(self, frame: Frame) -> None:
        """Make a template of whatever reaches into the picture. All the tracker's other tests still apply."""
        if shape := self._stranger(frame.bgr):
            table = replace(self.table, time_s=frame.time_s - 0.01)
            tracker = tracker_over(table, Profile(shapes=(shape,), uses_own=True))
            if tracker.update(frame.bgr, frame.time_s):
                self.tracker = tracker

    def _stranger(self, frame_bgr: Image) -> Shape | None:
        factor = shrink_factor(frame_bgr)
        picture, background = shrink(frame_bgr, factor), Background(shrink(self.table.bgr, factor))
        background.meter(picture, None)
        for arm in arms(survey(picture, background, None)):
            for guess in arm.guesses() if arm.gap_px < 1 else ():
                first = look(picture, background, guess, self._classifier)
                sighting = first and look(picture, background, first.found, self._classifier)
                if sighting and sighting.error > NEW_ERROR / 2 and not sighting.is_clipped:
                    shape = Shape.of(Posture.OPEN, sighting.silhouette)
                    return shape if shape.is_usable else None
        return None
