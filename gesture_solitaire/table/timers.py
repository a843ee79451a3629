"""The table's time, which only its inputs move on."""

from collections.abc import Callable
from math import inf

type Callback = Callable[[], None]


class Timers:
    """A callback runs at exactly the time it was set for, however late the input that passes that time."""

    def __init__(self) -> None:
        self.now_s = 0.0
        self._due_s: dict[Callback, float] = {}

    @property
    def next_due_s(self) -> float:
        return min(self._due_s.values(), default=inf)

    def after(self, delay_s: float, callback: Callback) -> None:
        """Setting a callback again moves it."""
        self.at(self.now_s + delay_s, callback)

    def at(self, time_s: float, callback: Callback) -> None:
        self._due_s[callback] = max(time_s, self.now_s)

    def cancel(self, callback: Callback) -> None:
        self._due_s.pop(callback, None)

    def advance(self, time_s: float, after_each: Callback) -> None:
        """Time never goes back, though a hand's events are stamped a little in the past."""
        while self.next_due_s <= time_s:
            callback = min(self._due_s, key=self._due_s.__getitem__)
            self.now_s = self._due_s.pop(callback)
            callback()
            after_each()
        self.now_s = max(self.now_s, time_s)
