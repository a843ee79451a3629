"""A tracked hand becomes pointer events."""

import math
from dataclasses import replace

from gesture_solitaire.gestures.areas import DeskArea, RaisedArea
from gesture_solitaire.gestures.greeting import Greeting
from gesture_solitaire.gestures.presses import PressDetector
from gesture_solitaire.gestures.reach import Reach, Size
from gesture_solitaire.gestures.tremor import Tremor
from gesture_solitaire.gestures.tuning import USUAL_TUNING, Tuning
from gesture_solitaire.gestures.view import ViewGuess
from gesture_solitaire.images import Floats
from gesture_solitaire.pointer import Action, CameraView, Device, PointerEvent, Trigger
from gesture_solitaire.vision.hand import Hand


class HandControl:
    """Give it every frame's hand, in order. With no calibrated reach, it works one out from the hand."""

    def __init__(
        self, reach: Reach | None = None, tuning: Tuning = USUAL_TUNING, tremor_radii: float = 0.0
    ) -> None:
        self.tuning = tuning
        """It may be changed between frames."""
        self.reach = reach
        """The mapping last used: None until there is one."""
        self._calibrated = reach
        self._guess = ViewGuess()
        self._greeting = Greeting()
        self._tremor = Tremor(tremor_radii)
        self._presses: PressDetector | None = None
        self._desk: DeskArea | None = None
        self._raised: RaisedArea | None = None
        self._terms: tuple[CameraView, Trigger] | None = None
        """Under which the hand took the pointer."""
        self._layout: object = None
        """All that the areas were made from."""
        self._time_s = 0.0

    @property
    def view(self) -> CameraView:
        return self.tuning.view or self._guess.view

    @property
    def calibrated(self) -> Reach | None:
        """The calibrated reach, unless it was measured in the other view."""
        reach = self._calibrated
        return reach if reach and reach.view in (None, self.view) else None

    @property
    def orientation(self) -> tuple[int, bool]:
        """The quarter turns, and then the mirroring, that show the picture as the player sees things."""
        if reach := self.calibrated:
            return reach.quarter_turns, reach.mirrored
        if self.view is CameraView.FACING:
            return 0, not self.tuning.flipped
        return self.reach.quarter_turns if self.reach else 0, self.tuning.flipped

    def update(
        self, hand: Hand | None, frame_size: Size, time_s: float, face: float = -math.inf
    ) -> list[PointerEvent]:
        """Go on calling while the hand or the camera is lost. `face` is the log odds that one is in view."""
        elapsed_s, self._time_s = max(time_s - self._time_s, 0), time_s
        self._guess.update(hand, face, elapsed_s, self.is_busy)
        self._tremor.least_steadying = self.tuning.steadying
        events, terms = [], (self.view, self.tuning.trigger)
        if self._presses and (terms != self._terms or self._presses.is_over(hand, time_s)):
            self._presses = self._raised = None
            events.append(PointerEvent(Action.CANCEL, (0, 0), time_s, Device.HAND))
        is_facing, uses_grip = self.view is CameraView.FACING, self.tuning.trigger.uses_grip
        if (
            not self._presses
            and (not is_facing or self._greeting.is_given(hand, elapsed_s, not uses_grip))
            and hand
        ):
            self._presses = PressDetector(hand, time_s, self._tremor, uses_grip, is_facing)
            self._terms = terms
        if self._presses and hand:
            events += self._follow(self._presses, hand, frame_size, time_s)
        elif self._presses:
            self._presses.lose_sight()
        return events

    @property
    def is_busy(self) -> bool:
        return self.tuning.is_carrying or bool(self._presses and self._presses.is_pressed)

    def _follow(
        self, presses: PressDetector, hand: Hand, frame_size: Size, time_s: float
    ) -> list[PointerEvent]:
        elapsed_s = presses.elapsed_s(time_s)
        pointer = presses.follow(hand, time_s)
        self.reach = self._place_area(hand, pointer, frame_size, elapsed_s)
        return [
            PointerEvent(action, at, time_s, Device.HAND, self._tremor.steadying)
            for action, at in presses.actions(self.reach, frame_size, elapsed_s)
        ]

    def _place_area(self, hand: Hand, pointer: Floats, frame_size: Size, elapsed_s: float) -> Reach:
        tuning, calibrated = self.tuning, self.calibrated
        if (layout := (frame_size, self.view, tuning.flipped)) != self._layout:
            self._layout, self._desk, self._raised = layout, None, None
        if calibrated and not (calibrated.view is CameraView.FACING and calibrated.palm_share):
            across, away = calibrated.size
            return replace(calibrated, size=(across / tuning.speed, away / tuning.speed))
        if self.view is CameraView.FACING:
            self._raised = self._raised or RaisedArea(hand, frame_size, tuning, calibrated)
            self._raised.set_speed(tuning.speed, pointer)
            return self._raised.update(hand, pointer, elapsed_s, self.is_busy)
        if self._desk is None or self._desk.speed != tuning.speed:
            self._desk = DeskArea(frame_size, tuning)
        return self._desk.update(hand, elapsed_s, self.is_busy)
