"""Everything that can happen to a table. Times are seconds from zero, on one clock."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

import msgspec

from gesture_solitaire.klondike.advice import Advice
from gesture_solitaire.klondike.deals import FIRST_DEAL, LAST_DEAL
from gesture_solitaire.klondike.difficulty import Difficulty
from gesture_solitaire.pointer import PointerEvent
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.saved.statistics import Statistics, Summary
from gesture_solitaire.widgets.geometry import Size


@dataclass(frozen=True)
class Key:
    name: str
    """As pygame names it, after "ctrl+" or "shift+": "h", "left", "ctrl+z"."""
    time_s: float


@dataclass(frozen=True)
class Tick:
    """Time has passed. Needed only when `Table.next_due_s` comes with no other input."""

    time_s: float


@dataclass(frozen=True)
class Resize:
    size: Size


@dataclass(frozen=True)
class Advised:
    """The solver's view of the game as it now stands."""

    advice: Advice


@dataclass(frozen=True)
class Deal:
    """Start this deal, under the rules in the settings."""

    number: Annotated[int, msgspec.Meta(ge=FIRST_DEAL, le=LAST_DEAL)]
    difficulty: Difficulty = Difficulty.ANY


@dataclass(frozen=True)
class Tallied:
    draw_1: Summary
    draw_3: Summary
    today: date | None = None


@dataclass(frozen=True)
class History:
    """It is private, so recordings leave it out, and no button may depend on it."""

    statistics: Statistics


@dataclass(frozen=True)
class Minimised:
    is_minimised: bool
    time_s: float


@dataclass(frozen=True)
class CameraFound:
    """With none, the table offers the demo."""

    found: bool


@dataclass(frozen=True)
class Notice:
    text: str
    lasting: bool = False
    """It stays until the next lasting one, which may be empty."""


@dataclass(frozen=True)
class Shown:
    """The screen has come into view."""

    by_hand: bool
    """The hand had the pointer on the screen before."""
    time_s: float


@dataclass(frozen=True)
class Configured:
    """The settings have been changed on another screen."""

    settings: Settings


Input = (
    PointerEvent
    | Key
    | Tick
    | Resize
    | Advised
    | Deal
    | Tallied
    | History
    | Minimised
    | CameraFound
    | Notice
    | Shown
    | Configured
)
