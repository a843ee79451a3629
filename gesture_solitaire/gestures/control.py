"""A tracked hand becomes pointer events."""

from gesture_solitaire.gestures.bearings import Bearings
from gesture_solitaire.gestures.reach import Reach, Size
from gesture_solitaire.gestures.visit import Visit
from gesture_solitaire.images import Image
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.vision.hand import Hand


class HandControl:
    """Give it every frame's hand, in order. With no reach, it works one out from the hand."""

    def __init__(self, reach: Reach | None = None) -> None:
        self.reach = reach
        """The mapping in use: None until there is one."""
        self._given = reach
        self._bearings: Bearings | None = None
        self._visit: Visit | None = None

    def update(
        self, hand: Hand | None, frame_size: Size, time_s: float, frame_bgr: Image | None = None
    ) -> list[PointerEvent]:
        """Go on calling while the hand or the camera is lost. The frame itself makes the pointer steadier."""
        events = []
        if self._visit and self._visit.is_over(hand, time_s):
            self._visit = None
            events.append(PointerEvent(Action.CANCEL, (0, 0), time_s, Device.HAND))
        if hand:
            visit = self._visit = self._visit or Visit(hand, time_s)
            self.reach = self._given or self._guess_reach(hand, frame_size, visit, time_s)
            actions = visit.follow(hand, frame_bgr, frame_size, self.reach, time_s)
            events += [PointerEvent(action, at, time_s, Device.HAND) for action, at in actions]
        elif self._visit:
            self._visit.lose_sight()
        return events

    def _guess_reach(self, hand: Hand, frame_size: Size, visit: Visit, time_s: float) -> Reach:
        if self._bearings is None or self._bearings.frame_size != frame_size:
            self._bearings = Bearings(frame_size)
        return self._bearings.update(hand, visit.elapsed_s(time_s), visit.is_pressed)
