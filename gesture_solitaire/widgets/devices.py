"""Which device has the pointer, and when a resting one counts as pressing. Points are in card widths."""

from math import dist, inf
from typing import NamedTuple

from gesture_solitaire.pointer import Action, Device
from gesture_solitaire.widgets.geometry import Point

TAKEOVER_WIDTHS = {Device.HAND: 0.6, Device.MOUSE: 0.08}
"""How far a device must travel to take the pointer: more than a resting hand drifts or a desk shakes."""
HAND_WAITS_S = 1.0
"""The hand that works the mouse or the keys may be in the picture too, looking like a fist."""
RING_APPEARS = 0.25
"""This far into the wait, so that a pointer that is only passing shows none."""
STILL_WIDTHS, SHAKY_WIDTHS = 0.25, 0.45
"""How far a resting pointer may wander: a steady one, and one that needs all the steadying there is."""


class Ring(NamedTuple):
    """Fills round the pointer; something happens when it is full."""

    start_s: float
    end_s: float


class ActiveDevice:
    def __init__(self) -> None:
        self.device: Device | None = None
        """None while the keyboard is in use, and before anything is."""
        self._used_s = -inf
        self._resting_at: dict[Device, Point] = {}

    def give_to(self, device: Device | None, now_s: float) -> None:
        if device is not self.device:
            self._resting_at.clear()
        self.device, self._used_s = device, now_s

    def admits(
        self, device: Device, action: Action, at: Point, now_s: float, busy: bool, is_switch: bool = False
    ) -> bool:
        """Whether to act on an event. `busy` means that the active device is holding something.

        A mouse that `is_switch` gets nudged as it is pressed, so it must travel as far as a hand.
        """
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
        return action is Action.MOVE and travelled > TAKEOVER_WIDTHS[Device.HAND if is_switch else device]


class Dwell:
    """Fires once when the pointer has stayed on something, and not again until it has moved."""

    def __init__(self) -> None:
        self.ring: Ring | None = None
        self._anchor: Point | None = None
        self._target: object = None
        self._is_spent = False

    def fires(
        self, at: Point, target: object, now_s: float, wait_s: float = 1.0, shakiness: float = 0.0
    ) -> bool:
        """Nothing happens while `target` is None."""
        still = STILL_WIDTHS + shakiness * (SHAKY_WIDTHS - STILL_WIDTHS)
        has_moved = self._anchor is None or dist(at, self._anchor) > still
        if has_moved or (target != self._target and not self._is_spent):
            self._anchor, self._target, self._is_spent = at, target, False
            self.ring = None if target is None else Ring(now_s + RING_APPEARS * wait_s, now_s + wait_s)
        if self.ring is None or now_s < self.ring.end_s:
            return False
        self.stop(at)
        return True

    def repeat(self, target: object, ring: Ring) -> None:
        """Fire again if the pointer stays where it is."""
        self.ring, self._target, self._is_spent = ring, target, False

    def stop(self, at: Point | None = None) -> None:
        """Until the pointer moves away from where it came to rest, or from `at`."""
        self.ring, self._is_spent, self._anchor = None, True, at or self._anchor
