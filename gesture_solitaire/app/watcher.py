"""The first half of the pipeline: frames become pointer events. It may run on a thread of its own."""

from dataclasses import dataclass

import cv2

from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.jpeg import as_recorded
from gesture_solitaire.gestures.control import HandControl
from gesture_solitaire.pointer import PointerEvent
from gesture_solitaire.ui.hand_status import HandStatus


@dataclass(frozen=True)
class Blind:
    """Time passes, and the camera gives no picture."""

    time_s: float
    message: str


@dataclass(frozen=True)
class Afresh:
    """Tracking starts again with this profile: at launch, and after any other screen."""

    profile: Profile


Sight = Frame | Blind | Afresh


@dataclass(frozen=True)
class Seen:
    sight: Sight
    """All that a recording keeps: a replay works the rest out again."""
    events: list[PointerEvent]
    status: HandStatus


class Watcher:
    """The same sights in the same order always give the same events."""

    def __init__(self, profile: Profile | None = None, is_recording: bool = False) -> None:
        """While recording, each frame is tracked as a replay will see it."""
        cv2.setNumThreads(1)  # on pictures this small, more threads cost more than they save
        self._is_recording = is_recording
        self._start(profile or Profile())

    def see(self, sight: Sight) -> Seen:
        if isinstance(sight, Afresh):
            self._start(sight.profile)
            return Seen(sight, [], HandStatus())
        if isinstance(sight, Blind):
            events = self.control.update(None, (0, 0), sight.time_s)
            return Seen(sight, events, HandStatus(message=sight.message))
        frame = as_recorded(sight) if self._is_recording else sight
        height, width = frame.bgr.shape[:2]
        hand = self.tracker.update(frame.bgr, frame.time_s)
        events = self.control.update(hand, (width, height), frame.time_s, frame.bgr)
        reach = self.control.reach
        turned = (reach.quarter_turns, reach.mirrored) if reach else (0, False)
        return Seen(frame, events, HandStatus(hand, frame.bgr, self.tracker.trouble or "", *turned))

    def _start(self, profile: Profile) -> None:
        self.tracker = profile.tracker()
        self.control = HandControl(profile.reach)
