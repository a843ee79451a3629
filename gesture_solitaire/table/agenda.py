"""The table's sense of time, and its outbox."""

from collections.abc import Callable
from math import inf

from gesture_solitaire.table.effects import Effect, Sound

Task = Callable[[], None]


class Agenda:
    """A task runs at the very time it was set for, however late the input that reveals that time."""

    def __init__(self) -> None:
        self.now_s = 0.0
        self.effects: list[Effect] = []
        self._remark = self._warning = ""
        self._tasks: dict[Task, float] = {}

    @property
    def next_due_s(self) -> float:
        return min(self._tasks.values(), default=inf)

    @property
    def notice(self) -> str:
        return self._warning or self._remark

    def after(self, delay_s: float, task: Task) -> None:
        """Setting a task again moves it."""
        self._tasks[task] = self.now_s + delay_s

    def cancel(self, task: Task) -> None:
        self._tasks.pop(task, None)

    def advance(self, time_s: float, after_each: Task) -> None:
        """Time never goes back, though a hand's events are stamped a little in the past."""
        while self.next_due_s <= time_s:
            task = min(self._tasks, key=self._tasks.__getitem__)
            self.now_s = self._tasks.pop(task)
            task()
            after_each()
        self.now_s = max(self.now_s, time_s)

    def sound(self, name: str, after_s: float = 0.0) -> None:
        self.effects.append(Sound(name, after_s))

    def say(self, remark: str) -> None:
        """Show a sentence about the position, until it has been read or the position changes."""
        self._remark = remark
        self.after(_reading_s(remark), self.hush)

    def hush(self) -> None:
        self._remark = ""
        self.cancel(self.hush)

    def warn(self, warning: str) -> None:
        """Show a sentence until it has been read, whatever else happens."""
        self._warning = warning
        self.after(_reading_s(warning), self._end_warning)

    def _end_warning(self) -> None:
        self._warning = ""


def _reading_s(text: str) -> float:
    return 2.0 + 0.06 * len(text)
