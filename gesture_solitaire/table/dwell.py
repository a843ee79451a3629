"""Keeping still, in place of making a fist."""

from math import dist, inf

from gesture_solitaire.table.agenda import Agenda, Task
from gesture_solitaire.table.geometry import Point

DWELL_S = 1.0
STILL_WIDTHS = 0.25


class Dwell:
    """Acts once when the pointer has stayed on something, and not again until it has moved."""

    def __init__(self, agenda: Agenda, act: Task) -> None:
        self._agenda = agenda
        self._act = act
        self._anchor: Point | None = None
        self._target: object = None

    @property
    def due_s(self) -> float:
        return self._agenda.due_s(self._act)

    def watch(self, at: Point, target: object) -> None:
        """`at` is in card widths. Nothing happens while `target` is None."""
        moved = self._anchor is None or dist(at, self._anchor) > STILL_WIDTHS
        if moved or (target != self._target and self.due_s < inf):
            self._anchor, self._target = at, target
            self.stop()
            if target is not None:
                self._agenda.after(DWELL_S, self._act)

    def stop(self) -> None:
        self._agenda.cancel(self._act)
