"""The first half of the pipeline: frames become pointer events. It may run on a thread of its own."""

from dataclasses import dataclass

from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.jpeg import as_recorded
from gesture_solitaire.gestures.control import HandControl
from gesture_solitaire.pointer import PointerEvent
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.vision.tracker import HandTracker


@dataclass(frozen=True)
class Blind:
    """Time passes, and the camera gives no picture."""

    time_s: float
    message: str


Sight = Frame | Blind


@dataclass(frozen=True)
class Seen:
    sight: Sight
    """All that a recording keeps: a replay works the rest out again."""
    events: list[PointerEvent]
    status: HandStatus


class Watcher:
    """The same sights in the same order always give the same events."""

    def __init__(self, is_recording: bool = False) -> None:
        """While recording, each frame is tracked as a replay will see it."""
        self.tracker = HandTracker()
        self.control = HandControl()
        self._is_recording = is_recording

    def see(self, sight: Sight) -> Seen:
        if isinstance(sight, Blind):
            events = self.control.update(None, (0, 0), sight.time_s)
            return Seen(sight, events, HandStatus(message=sight.message))
        frame = as_recorded(sight) if self._is_recording else sight
        height, width = frame.bgr.shape[:2]
        hand = self.tracker.update(frame.bgr, frame.time_s)
        events = self.control.update(hand, (width, height), frame.time_s)
        reach = self.control.reach
        turned = (reach.quarter_turns, reach.mirrored) if reach else (0, False)
        return Seen(frame, events, HandStatus(hand, frame.bgr, self.tracker.trouble or "", *turned))
