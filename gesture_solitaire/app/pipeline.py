"""Frames become pointer events. Live play, the demo and replay all go through here."""

from dataclasses import dataclass

import cv2

from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.jpeg import as_recorded
from gesture_solitaire.gestures.control import HandControl
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.ui.hand_status import HandStatus


@dataclass(frozen=True)
class NoPicture:
    """Time passes, and the camera gives no frame."""

    time_s: float
    message: str


@dataclass(frozen=True)
class Restart:
    """Tracking starts again with this profile, and forgets what it had learned of the scene."""

    profile: Profile


CameraInput = Frame | NoPicture | Restart


@dataclass(frozen=True)
class TrackingResult:
    input: CameraInput
    """All that a recording keeps: a replay works the rest out again."""
    events: list[PointerEvent]
    status: HandStatus


class HandPipeline:
    """The same inputs in the same order always give the same events."""

    def __init__(self, profile: Profile | None = None, is_recording: bool = False) -> None:
        """While recording, each frame is tracked as a replay will see it."""
        cv2.setNumThreads(1)  # on pictures this small, more threads cost more than they save
        self._is_recording = is_recording
        self._start(profile or Profile())

    def process(self, item: CameraInput) -> TrackingResult:
        if isinstance(item, Restart):
            self._start(item.profile)
            return restarted(item)
        if isinstance(item, NoPicture):
            events = self.control.update(None, (0, 0), item.time_s)
            return TrackingResult(item, events, HandStatus(message=item.message))
        frame = as_recorded(item) if self._is_recording else item
        height, width = frame.bgr.shape[:2]
        hand = self.tracker.update(frame.bgr, frame.time_s)
        events = self.control.update(hand, (width, height), frame.time_s)
        reach = self.control.reach
        turned = (reach.quarter_turns, reach.mirrored) if reach else (0, False)
        return TrackingResult(frame, events, HandStatus(hand, frame.bgr, self.tracker.trouble or "", *turned))

    def _start(self, profile: Profile) -> None:
        self.tracker = profile.tracker()
        self.control = HandControl(profile.reach)


def restarted(restart: Restart) -> TrackingResult:
    """A hand that was pointing is gone, and whatever it held goes back."""
    return TrackingResult(restart, [PointerEvent(Action.CANCEL, (0, 0), 0.0, Device.HAND)], HandStatus())
