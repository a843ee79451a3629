"""Lights one choice after another, for a player with a single switch."""

from collections.abc import Sequence
from math import inf

from gesture_solitaire.widgets.sheet import Button

FIRST_TIMES = 1.5
"""The first choice waits longer, because the player has only just seen what there is."""


class Scanner:
    def __init__(self) -> None:
        self.lit: Button | None = None
        self.next_due_s = inf
        self._choices: list[Button] = []
        self._step_s = inf

    def offer(self, choices: Sequence[Button], step_s: float, now_s: float, is_new: bool) -> None:
        """The light stays on its choice, unless that has gone or these `is_new`."""
        self._choices = [choice for choice in choices if choice.enabled and not choice.needs_keys]
        self._step_s, name = step_s, self.lit.name if self.lit and not is_new else None
        self.lit = next((choice for choice in self._choices if choice.name == name), None)
        if self.lit is None:
            self._light(self._choices[0] if self._choices else None, now_s, FIRST_TIMES)

    def tick(self, now_s: float) -> None:
        if self.lit and now_s >= self.next_due_s:
            self._light(self._choices[(self._choices.index(self.lit) + 1) % len(self._choices)], now_s)

    def pick(self, now_s: float) -> None:
        """The choice stays lit for a while, so that it is quick to repeat."""
        if choice := self.lit:
            self._light(choice, now_s, FIRST_TIMES)
            choice.action()

    def _light(self, choice: Button | None, now_s: float, times: float = 1) -> None:
        self.lit, self.next_due_s = choice, now_s + times * self._step_s if choice else inf
