"""What a screen offers to a `Controller`, and what it gets back to draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gesture_solitaire.pointer import Device, Pressing
from gesture_solitaire.widgets.devices import Ring
from gesture_solitaire.widgets.geometry import Point, Size
from gesture_solitaire.widgets.sheet import Button

STICKY_WIDTHS = 0.12
"""How far a hand may stray off its target. Under half a card's narrowest strip, so none is skipped."""


@dataclass(frozen=True)
class Targets:
    """What a screen offers just now."""

    size: Size
    unit_px: int
    buttons: Sequence[Button] = ()
    page: str = ""
    """When this changes, the focus is dropped."""
    pressing: Pressing = Pressing()  # noqa: RUF009 (frozen)
    slack_widths: float = STICKY_WIDTHS / 2
    """A hand that misses by less than this is on the nearest button."""
    moves: Sequence[Button] = ()
    """What can be done in the area, for scanning: these come before the buttons."""
    rare_moves: Sequence[Button] = ()
    """And these after them."""
    is_resting_paused: bool = False
    """Resting works only on the buttons that always take it."""


class Cursor(NamedTuple):
    """What to draw of the pointer."""

    at: Point | None
    device: Device | None
    is_pressed: bool
    ring: Ring | None
    focused: Button | None
    tip: str
    """Why a squeeze will not press the focused button."""
    lit: Button | None = None
    """The button or move that scanning has come to."""


class Area:
    """What lies between the buttons, such as cards or a timeline. This one is empty."""

    @property
    def is_dragging(self) -> bool:
        """Until it is over, the pointer passes over buttons without touching them."""
        return False

    @property
    def is_lifted(self) -> bool:
        """What is being dragged stays up, with nothing held down, until `put_down`."""
        return False

    @property
    def ring(self) -> Ring | None:
        """Of a press that does more if it is kept up."""
        return None

    @property
    def dwell_target(self) -> object:
        """What resting here would act on, or None."""
        return None

    def hover(self, at: Point | None, by_hand: bool) -> None:
        """None means that the pointer is on a button, or gone."""

    def press(self, at: Point, by_hand: bool) -> None: ...

    def keep_pressing(self) -> None:
        """The hand has been seen again, so a press that it began is still there."""

    def release(self, at: Point, by_hand: bool) -> bool:
        """Say whether this was a click that has put something else under the pointer."""
        return False

    def put_down(self, at: Point, by_hand: bool) -> None:
        """A second press ends a drag that no release did."""
        self.release(at, by_hand)

    def let_go(self) -> None:
        """Abandon any press, and do nothing with it."""
