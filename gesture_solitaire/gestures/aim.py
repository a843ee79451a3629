"""The pointer's place in the picture: smoothed, and pinned while the hand closes or opens."""

import math
from dataclasses import dataclass, replace

from gesture_solitaire.gestures.fingers import Fingers
from gesture_solitaire.gestures.motion import HandMotion
from gesture_solitaire.gestures.smoothing import OneEuro
from gesture_solitaire.gestures.tremor import Tremor
from gesture_solitaire.images import Floats
from gesture_solitaire.vision.hand import Hand

REST_HZ, HZ_PER_SPEED = 0.8, 14.0
LEASH_RADII = 0.5
"""Real hands shift by up to this much as they close. One that goes further is on its way somewhere."""
REWIND_S = 0.17
"""The back of the hand may start to shift this long before the fingertips do."""
DECIDING_S = 0.25
"""The posture may change this long after the pin has come out."""
DROPPING_RADII_PER_S = 4.0


@dataclass
class Pin:
    pointer: Floats
    hand: Floats
    """Where each was as the fingers began to move."""
    time_s: float
    is_sure: bool = False
    """The fingers moved before the hand did, so this is the aim even if the hand then hurries off."""
    was_used: bool = False
    loose_s: float = 0.0
    """How long ago it stopped holding the pointer."""


class Aim:
    """For one unbroken sight of one hand. Places are in the frame's pixels."""

    def __init__(self, hand: Hand, tremor: Tremor, pins: bool) -> None:
        """Without `pins`, the fingers are ignored."""
        self._pins = pins
        self._motion = HandMotion(hand, tremor)
        self._fingers = Fingers(hand)
        self._smooth = OneEuro(self._motion.place, REST_HZ, HZ_PER_SPEED)
        self._pin: Pin | None = None
        self._rest: Pin | None = None
        """Where a pin would go: the last moment at which the hand was slow."""
        self._time_s = 0.0
        self._posture = hand.posture
        self.pointer = self._motion.place
        self.target = self.pointer
        """Where the last change of posture was meant to act."""
        self.was_dropping = False
        """That change came as the hand was moving fast down the picture, aimed at nothing."""

    @property
    def travel_px(self) -> float:
        """How far the hand is from where it was first seen."""
        return math.hypot(*self._motion.travel)

    def update(self, hand: Hand, elapsed_s: float) -> None:
        motion, fingers = self._motion, self._fingers
        was_slow = motion.is_slow
        if was_slow and (self._pin is None or self._pin.loose_s):
            self._rest = Pin(self.pointer, motion.place, self._time_s)
        self._time_s += elapsed_s
        motion.update(hand, elapsed_s)
        fingers.update(hand, motion.step, elapsed_s)
        has_changed, self._posture = hand.posture is not self._posture, hand.posture

        pin, rest = self._pin, self._rest
        is_free = pin is None or pin.loose_s > 0
        is_wanted = (is_free and fingers.are_leaving_posture) or (pin is None and has_changed)
        if self._pins and is_wanted and rest and self._time_s - rest.time_s < REWIND_S + elapsed_s:
            pin, self._rest = replace(rest, is_sure=was_slow), None
        if pin and not (pin.is_sure or self._is_near(pin, hand)):
            pin = None
        if pin:
            self._keep(pin, hand, has_changed, elapsed_s)
        self._pin = pin if pin and pin.loose_s < (elapsed_s if pin.was_used else DECIDING_S) else None
        place = pin.pointer if pin and not pin.loose_s else motion.place
        self.pointer = self._smooth.update(place, elapsed_s, hand.radius_px)
        if has_changed:
            self.target = pin.pointer if pin else self.pointer
            self.was_dropping = pin is None and motion.velocity[1] > DROPPING_RADII_PER_S

    def _keep(self, pin: Pin, hand: Hand, has_changed: bool, elapsed_s: float) -> None:
        """The pin holds while the fingers move and the hand stays near."""
        is_near = self._is_near(pin, hand)
        is_holding = is_near and (has_changed or (self._fingers.are_moving and not pin.loose_s))
        pin.was_used |= has_changed
        pin.loose_s = 0.0 if is_holding else pin.loose_s + elapsed_s
        if is_near and (has_changed or (pin.was_used and not is_holding)):
            # The hand's shift was the gesture's doing, so the pointer carries on as if there had been none.
            self._motion.place = pin.hand = pin.pointer
        if is_holding:
            self._smooth.place = pin.pointer

    def _is_near(self, pin: Pin, hand: Hand) -> bool:
        return math.dist(self._motion.place, pin.hand) < LEASH_RADII * hand.radius_px
