"""A tracked hand becomes pointer events."""

from gesture_solitaire.gestures.presses import PressDetector
from gesture_solitaire.gestures.reach import Reach, Size
from gesture_solitaire.gestures.reach_estimator import ReachEstimator
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.vision.hand import Hand


class HandControl:
    """Give it every frame's hand, in order. With no reach, it works one out from the hand."""

    def __init__(self, reach: Reach | None = None) -> None:
        self.reach = reach
        """The mapping in use: None until there is one."""
        self._given = reach
        self._estimator: ReachEstimator | None = None
        self._presses: PressDetector | None = None

    def update(self, hand: Hand | None, frame_size: Size, time_s: float) -> list[PointerEvent]:
        """Go on calling while the hand or the camera is lost."""
        events = []
        if self._presses and self._presses.is_over(hand, time_s):
            self._presses = None
            events.append(PointerEvent(Action.CANCEL, (0, 0), time_s, Device.HAND))
        if hand:
            presses = self._presses = self._presses or PressDetector(hand, time_s)
            self.reach = self._given or self._guess_reach(hand, frame_size, presses, time_s)
            actions = presses.follow(hand, frame_size, self.reach, time_s)
            events += [PointerEvent(action, at, time_s, Device.HAND) for action, at in actions]
        elif self._presses:
            self._presses.lose_sight()
        return events

    def _guess_reach(self, hand: Hand, frame_size: Size, presses: PressDetector, time_s: float) -> Reach:
        if self._estimator is None or self._estimator.frame_size != frame_size:
            self._estimator = ReachEstimator(frame_size)
        return self._estimator.update(hand, presses.elapsed_s(time_s), presses.is_pressed)
