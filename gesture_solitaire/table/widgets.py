"""Buttons, labels and panels as plain data, and the commands that buttons and keys give."""

from dataclasses import dataclass
from enum import StrEnum, auto

from gesture_solitaire.table.geometry import Box

LEAST_TEXT_PX = 12


class Page(StrEnum):
    """The panels that can cover the table."""

    MENU = auto()
    NEW_GAME = auto()
    DEAL_NUMBER = auto()
    SETTINGS = auto()
    STATISTICS = auto()
    HELP = auto()
    WON = auto()


class Command(StrEnum):
    UNDO = auto()
    REDO = auto()
    HINT = auto()
    GO_BACK = auto()
    """To the last position known to be winnable."""
    NEW_DEAL = auto()
    RESTART = auto()
    TYPE = auto()
    """Its argument is a digit of a deal's number, or nothing to rub one out."""
    PLAY_TYPED = auto()
    SET_DRAW = auto()
    SET_SCORING = auto()
    TOGGLE = auto()
    """Its argument names a setting."""
    OPEN = auto()
    """Its argument is a `Page`."""
    CLOSE = auto()
    START_LESSON = auto()
    SKIP_LESSON = auto()
    REQUEST = auto()
    """Its argument is a `Request`."""


@dataclass(frozen=True)
class Button:
    label: str
    command: Command
    argument: str = ""
    icon: str | None = None
    enabled: bool = True
    chosen: bool | None = None
    """None unless the button is a switch, or one of several choices."""
    primary: bool = False
    needs_hold: bool = False
    """A hand must keep its fist closed on it, since it would lose a game."""
    box: Box = Box(0, 0, 0, 0)  # noqa: RUF009 (immutable)

    @property
    def action(self) -> tuple[Command, str]:
        """Names the button, whatever state it is in."""
        return self.command, self.argument


class Tone(StrEnum):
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
    labels: tuple[Label, ...] = ()
    buttons: tuple[Button, ...] = ()
