"""Counts a hand's grabs and its time at play, for those who play to exercise it."""

from math import inf

from gesture_solitaire.saved.statistics import HandPlay

LONGEST_GAP_S = 1.0
"""A hand that is unheard of for longer was out of view."""
LONGEST_REST_S = 60.0
"""A hand that has not grabbed for longer is only lying there."""


class Exercise:
    def __init__(self) -> None:
        self.counted = HandPlay()
        self._seen_s = self._grabbed_s = -inf

    def see_hand(self, now_s: float, has_grabbed: bool) -> None:
        if has_grabbed:
            self._grabbed_s = now_s
        gap_s, self._seen_s = now_s - self._seen_s, now_s
        is_playing = gap_s <= LONGEST_GAP_S and now_s - self._grabbed_s <= LONGEST_REST_S
        self.counted = HandPlay(
            self.counted.grabs + has_grabbed, self.counted.seconds + (gap_s if is_playing else 0)
        )

    def take(self) -> HandPlay:
        counted, self.counted = self.counted, HandPlay()
        return counted
