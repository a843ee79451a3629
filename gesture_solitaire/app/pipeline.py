"""Frames become pointer events. Live play, the demo and replay all go through here."""

import math
from dataclasses import dataclass

import cv2

from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.jpeg import as_recorded
from gesture_solitaire.gestures.control import HandControl
from gesture_solitaire.gestures.tuning import USUAL_TUNING, Tuning
from gesture_solitaire.gestures.view import advice
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.vision.hand import Stage


@dataclass(frozen=True)
class NoPicture:
    """Time passes, and the camera gives no frame."""

    time_s: float
    message: str


@dataclass(frozen=True)
class Restart:
    """Tracking starts again with this profile, and forgets what it had learned of the scene."""

    profile: Profile


CameraInput = Frame | NoPicture | Restart | Tuning


@dataclass(frozen=True)
class TrackingResult:
    input: CameraInput
    """All that a recording keeps: a replay works the rest out again."""
    events: list[PointerEvent]
    status: HandStatus


class HandPipeline:
    """The same inputs in the same order always give the same events."""

    def __init__(
        self,
        profile: Profile | None = None,
        is_recording: bool = False,
        tuning: Tuning = USUAL_TUNING,
        without: set[Stage] | None = None,
    ) -> None:
        """While recording, each frame is tracked as a replay will see it."""
        cv2.setNumThreads(1)  # on pictures this small, more threads cost more than they save
        self.without = set() if without is None else without
        """The tracker's stages that are switched off. The set may be changed between frames."""
        self._is_recording = is_recording
        self._status = HandStatus()
        self._start(profile or Profile(), tuning)

    def process(self, item: CameraInput) -> TrackingResult:
        events: list[PointerEvent] = []
        match item:
            case Restart(profile):
                self._start(profile, self.control.tuning)
                events, self._status = restarted(item).events, HandStatus()
            case Tuning():
                self.control.tuning = item
            case NoPicture(time_s, message):
                events, self._status = self.control.update(None, (0, 0), time_s), HandStatus(message=message)
            case Frame():
                item = as_recorded(item) if self._is_recording else item
                events, self._status = self._see(item)
        return TrackingResult(item, events, self._status)

    def _see(self, frame: Frame) -> tuple[list[PointerEvent], HandStatus]:
        tracker, control, (height, width) = self.tracker, self.control, frame.bgr.shape[:2]
        tracker.is_busy = control.is_busy
        hand = tracker.update(frame.bgr, frame.time_s)
        face = tracker.search.face if tracker.search else -math.inf
        events = control.update(hand, (width, height), frame.time_s, face)
        pointer = events[-1].position if events and events[-1].action is Action.MOVE else None
        return events, HandStatus(
            hand,
            frame.bgr,
            advice(tracker.trouble, control.view),
            *control.orientation,
            view=control.view,
            pointer=pointer and (min(max(pointer[0], 0), 1), min(max(pointer[1], 0), 1)),
            reach=pointer and control.reach,
        )

    def _start(self, profile: Profile, tuning: Tuning) -> None:
        self.tracker = profile.tracker()
        self.tracker.without = self.without
        self.control = HandControl(profile.reach, tuning, profile.tremor_radii)


def restarted(restart: Restart) -> TrackingResult:
    """A hand that was pointing is gone, and whatever it held goes back."""
    return TrackingResult(restart, [PointerEvent(Action.CANCEL, (0, 0), 0.0, Device.HAND)], HandStatus())
