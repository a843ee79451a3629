"""Tells a hand that is raised to play from all else that hands do before a facing camera."""

import math

from gesture_solitaire.vision.hand import Hand, Posture

PLAIN_S, DOUBTFUL_S = 0.3, 0.9
"""How long it must be shown. A hand that is busy with a face or a mug is curled, or shows its back."""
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

    def is_given(self, hand: Hand | None, elapsed_s: float, may_be_curled: bool) -> bool:
        """Call it for every frame until it says yes. A curled hand must show the side of its palm."""
        if hand is None or not _is_held_up(hand, may_be_curled):
            self._first = None
            return False
        first = self._first
        if not first or first.track != hand.track or _radii_apart(first, hand) > STILL_RADII:
            self._first, self._progress = hand, 0.0
            return False
        is_plain = hand.front > 0.5 and hand.posture is Posture.OPEN
        self._progress += min(elapsed_s, LONGEST_FRAME_S) / (PLAIN_S if is_plain else DOUBTFUL_S)
        if self._progress >= 1:
            self._first = None
        return self._first is None


def _is_held_up(hand: Hand, may_be_curled: bool) -> bool:
    is_upright = -hand.direction[1] > UPRIGHT
    is_shown = hand.posture is Posture.OPEN or (may_be_curled and hand.front > 0.5)
    return is_shown and is_upright and hand.confidence > LEAST_CONFIDENCE


def _radii_apart(first: Hand, second: Hand) -> float:
    return math.dist(first.palm, second.palm) / second.radius_px
