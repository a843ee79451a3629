"""Who has the pointer: the hand, the mouse or the keyboard."""

from math import dist, inf

from gesture_solitaire.pointer import Action, Device
from gesture_solitaire.table.geometry import Point

TAKEOVER_WIDTHS = {Device.HAND: 0.6, Device.MOUSE: 0.08}
"""How far a device must travel to take the pointer: more than a resting hand drifts or a desk shakes."""
HAND_WAITS_S = 1.0
"""The hand that works the mouse or the keys may be in the picture too, looking like a fist."""


class Control:
    def __init__(self) -> None:
        self.device: Device | None = None
        """None while the keyboard is in use, and before anything is."""
        self._used_s = -inf
        self._resting_at: dict[Device, Point] = {}

    def give_to(self, device: Device | None, now_s: float) -> None:
        if device is not self.device:
            self._resting_at.clear()
        self.device, self._used_s = device, now_s

    def admits(self, device: Device, action: Action, at: Point, now_s: float, busy: bool) -> bool:
        """Whether to act on an event. `at` is in card widths; `busy` means that something is held."""
        if device is self.device or (device is Device.MOUSE and action is Action.PRESS):
            return True
        if action is Action.CANCEL:
            self._resting_at.pop(device, None)
            return False
        if self._used_s == -inf:
            return True
        if busy or (device is Device.HAND and now_s - self._used_s < HAND_WAITS_S):
            self._resting_at[device] = at
            return False
        travelled = dist(self._resting_at.setdefault(device, at), at)
        return action is Action.MOVE and travelled > TAKEOVER_WIDTHS[device]
