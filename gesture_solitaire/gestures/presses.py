"""Presses and releases, for one hand's stay in the picture. Only a change that was seen does anything."""

import math

from gesture_solitaire.gestures.aim import Aim
from gesture_solitaire.gestures.reach import Reach, Size
from gesture_solitaire.gestures.tremor import Tremor
from gesture_solitaire.images import Floats, Point
from gesture_solitaire.pointer import Action
from gesture_solitaire.vision.hand import Hand, Posture

KEEP_S = 0.5
"""A lost hand keeps its cards for this long."""
READY_S = 0.15
"""A hand must have been open for this long to grab, since the first looks at one are the least sure."""
ALIVE_RADII = 0.06
"""Until it has moved this far, a hand may be a thing on the table, and does not even point."""
LEAP_RADII, FASTEST_RADII_PER_S = 1.5, 45.0
"""Further than this from one frame to the next, it is another hand."""
OUTSIDE_RADII, BORDER_RADII = 1.5, 0.6
"""This far beyond the window or near the picture's edge, a hand is leaving: it neither grabs nor drops."""
LOWERED_RADII = 2.0
"""This far below the window, a raised hand has gone to rest."""
USUAL_FRAME_S, SHORTEST_FRAME_S = 1 / 30, 0.001


class PressDetector:
    def __init__(self, hand: Hand, time_s: float, tremor: Tremor, uses_grip: bool, is_raised: bool) -> None:
        """A hand that `is_raised` has greeted a facing camera, and may be lowered at any moment."""
        self.is_pressed = False
        self._hand = hand
        self._seen_s = time_s - USUAL_FRAME_S
        self._tremor = tremor
        self._uses_grip = uses_grip
        self._is_raised = is_raised
        self._aim: Aim | None = None
        """None while the hand is out of sight."""
        self._is_alive = is_raised
        self._is_lowered = False
        self._open_s = READY_S * is_raised

    def elapsed_s(self, time_s: float) -> float:
        """Since the hand was last seen."""
        return max(time_s - self._seen_s, SHORTEST_FRAME_S)

    def is_over(self, hand: Hand | None, time_s: float) -> bool:
        if self._is_lowered or not 0 <= time_s - self._seen_s <= KEEP_S:
            return True
        if hand is None:
            return False
        has_let_go_unseen = self._aim is None and self.is_pressed and hand.posture is Posture.OPEN
        leap_radii = math.dist(hand.palm, self._hand.palm) / self._hand.radius_px
        is_another = hand.track != self._hand.track
        return (
            is_another
            or has_let_go_unseen
            or leap_radii > LEAP_RADII + FASTEST_RADII_PER_S * self.elapsed_s(time_s)
        )

    def lose_sight(self) -> None:
        self._aim, self._open_s = None, 0.0

    def follow(self, hand: Hand, time_s: float) -> Floats:
        """The pointer's place in the picture. Ask for `actions` next."""
        elapsed_s = self.elapsed_s(time_s)
        self._hand, self._seen_s = hand, time_s
        aim = self._aim = self._aim or Aim(hand, self._tremor, pins=self._uses_grip)
        aim.update(hand, elapsed_s)
        self._is_alive |= aim.travel_px > ALIVE_RADII * hand.radius_px
        return aim.pointer

    def actions(self, reach: Reach, frame_size: Size, elapsed_s: float) -> list[tuple[Action, Point]]:
        hand, aim = self._hand, self._aim
        assert aim
        pointer, target = (reach.to_window((x, y), frame_size) for x, y in (aim.pointer, aim.target))
        below_px = reach.beyond_px((0.5, max(pointer[1], 0)), frame_size)
        self._is_lowered = self._is_raised and below_px > LOWERED_RADII * hand.radius_px

        is_open, is_whole = hand.posture is Posture.OPEN, _is_clear_of_border(hand, frame_size)
        is_ready = self._open_s >= READY_S and self._uses_grip
        self._open_s = self._open_s + min(elapsed_s, READY_S / 2) if is_open and is_whole else 0.0
        is_inside = is_whole and reach.beyond_px(target, frame_size) < OUTSIDE_RADII * hand.radius_px
        is_meant = is_inside and not (self._is_raised and aim.was_dropping)
        if not self._is_alive:
            return []
        actions = []
        if self.is_pressed and is_open:
            self.is_pressed = False
            actions.append((Action.RELEASE if is_meant else Action.CANCEL, target))
        elif is_ready and is_meant and not is_open:
            self.is_pressed = True
            actions.append((Action.PRESS, target))
        return [*actions, (Action.MOVE, pointer)]


def _is_clear_of_border(hand: Hand, frame_size: Size) -> bool:
    (x, y), (width, height) = hand.palm, frame_size
    return min(x, y, width - x, height - y) > BORDER_RADII * hand.radius_px
