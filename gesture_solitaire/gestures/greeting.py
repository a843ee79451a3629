"""Tells a hand that is raised to play from all else that hands do before a facing camera."""

import math

from gesture_solitaire.vision.hand import Hand, Posture

PALM_S, BACK_S = 0.3, 0.9
"""How long it must be shown. A hand that is busy with a face or a mug mostly shows its back."""
UPRIGHT = math.cos(math.radians(55))
STILL_RADII = 0.9
"""Room for a tremor, but not for a hand that is on its way somewhere."""
LEAST_CONFIDENCE = 0.7
LONGEST_FRAME_S = 0.15


class Greeting:
    """An open hand, held up and fairly still for a moment."""

    def __init__(self) -> None:
        self._first: Hand | None = None
        self._progress = 0.0

    def is_given(self, hand: Hand | None, elapsed_s: float) -> bool:
        """Call it for every frame until it says yes."""
        if hand is None or not _is_held_up(hand):
            self._first = None
            return False
        first = self._first
        if not first or first.track != hand.track or _radii_apart(first, hand) > STILL_RADII:
            self._first, self._progress = hand, 0.0
            return False
        self._progress += min(elapsed_s, LONGEST_FRAME_S) / (PALM_S if hand.front > 0.5 else BACK_S)
        if self._progress >= 1:
            self._first = None
        return self._first is None


def _is_held_up(hand: Hand) -> bool:
    is_upright = -hand.direction[1] > UPRIGHT
    return hand.posture is Posture.OPEN and is_upright and hand.confidence > LEAST_CONFIDENCE


def _radii_apart(first: Hand, second: Hand) -> float:
    return math.dist(first.palm, second.palm) / second.radius_px
