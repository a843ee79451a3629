"""Buttons, labels and panels. A screen makes them afresh from its state, and never changes one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from gesture_solitaire.widgets.geometry import Box

LEAST_TEXT_PX = 12


class Style(Enum):
    PLAIN = auto()
    SWITCH = auto()
    SYMBOL = auto()
    """One large character, such as a digit."""


@dataclass(frozen=True)
class Button:
    label: str
    action: Callable[[], object] = field(compare=False, repr=False)
    icon: str | None = None
    enabled: bool = True
    chosen: bool = False
    """It is a switch that is on, or the choice in force."""
    primary: bool = False
    """Enter presses it while no other button has the focus."""
    needs_hold: bool = False
    """A hand must keep pressing it until a ring fills, because a slip would lose something."""
    needs_keys: bool = False
    """It leads to typing, so a hand cannot press it."""
    shortcuts: tuple[str, ...] = ()
    style: Style = Style.PLAIN
    id: str = ""
    """Needed if the label changes, or another button may have the same one."""
    box: Box = Box(0, 0, 0, 0)  # noqa: RUF009 (immutable)

    @property
    def name(self) -> str:
        """What the focus follows from one layout to the next."""
        return self.id or self.label


class Tone(Enum):
    PLAIN = auto()
    QUIET = auto()
    ACCENT = auto()
    GOOD = auto()
    BAD = auto()


@dataclass(frozen=True)
class Label:
    text: str
    box: Box
    size_px: int
    tone: Tone = Tone.PLAIN
    align: float = 0.5
    """From 0 for the left of the box to 1 for its right."""


@dataclass(frozen=True)
class Panel:
    box: Box
    title: str
    labels: tuple[Label, ...]
    buttons: tuple[Button, ...]
