"""A tracked hand becomes pointer events."""

from gesture_solitaire.gestures.reach import Reach, Size
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.vision.hand import Hand, Posture

KEEP_S = 0.5


class HandControl:
    """Give it every frame's hand, in order. With no reach, it works one out from the hand."""

    def __init__(self, reach: Reach | None = None) -> None:
        self.reach = reach
        """The mapping in use: None until there is one."""
        self._seen_s: float | None = None
        self._posture = Posture.CLOSED
        self._is_pressed = False

    def update(self, hand: Hand | None, frame_size: Size, time_s: float) -> list[PointerEvent]:
        if hand is None:
            if self._seen_s is None or time_s - self._seen_s < KEEP_S:
                return []
            self._seen_s, self._posture, self._is_pressed = None, Posture.CLOSED, False
            return [PointerEvent(Action.CANCEL, (0, 0), time_s, Device.HAND)]
        self.reach = self.reach or Reach.guessed(hand, frame_size)
        action = Action.MOVE
        if hand.posture != self._posture and self._is_pressed == (hand.posture is Posture.OPEN):
            self._is_pressed = not self._is_pressed
            action = Action.PRESS if self._is_pressed else Action.RELEASE
        self._seen_s, self._posture = time_s, hand.posture
        return [PointerEvent(action, self.reach.to_window(hand.palm, frame_size), time_s, Device.HAND)]
