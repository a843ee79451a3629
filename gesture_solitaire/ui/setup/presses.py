"""How a hand presses a form's buttons: as at the table, by a fist, a held fist, or keeping still."""

from gesture_solitaire.pointer import Action, PointerEvent
from gesture_solitaire.table.dwell import Dwell
from gesture_solitaire.table.geometry import Point
from gesture_solitaire.table.hold import BUTTON_S
from gesture_solitaire.table.view import Ring
from gesture_solitaire.table.widgets import Button


class HandPresses:
    def __init__(self) -> None:
        self._dwell: Dwell | None = None
        self._held: str | None = None
        self._hold_ring: Ring | None = None

    @property
    def ring(self) -> Ring | None:
        return self._hold_ring or (self._dwell.ring if self._dwell else None)

    def acts(self, event: PointerEvent, at: Point, button: Button | None, dwells: bool) -> bool:
        """Whether this event presses `button`, which is under the hand. `at` is in card widths."""
        name, now_s = button.argument if button else None, event.time_s
        if name != self._held or (event.action is Action.RELEASE and not dwells):
            self._hold_ring = None
        if self._hold_ring and now_s >= self._hold_ring.end_s:
            self._hold_ring = None
            return True
        is_pressed = self._has_rested(at, name, now_s) if dwells else event.action is Action.PRESS
        if is_pressed and button and button.needs_hold:
            self._held, self._hold_ring = name, Ring(now_s, now_s + BUTTON_S)
            return False
        return is_pressed and button is not None

    def _has_rested(self, at: Point, name: str | None, now_s: float) -> bool:
        if self._dwell is None:  # the hand still lies where it opened this form, and must move first
            self._dwell = Dwell()
            self._dwell.acts(at, None, now_s)
            self._dwell.stop()
        return self._dwell.acts(at, name, now_s)
