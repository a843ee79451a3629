"""What the table asks of the world outside it, and what it says to the player."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from gesture_solitaire.klondike.difficulty import Difficulty
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.saved.statistics import HandPlay
from gesture_solitaire.table.timers import Timers


@dataclass(frozen=True)
class Sound:
    name: str
    after_s: float = 0.0


@dataclass(frozen=True)
class GameChanged:
    game: Game
    elapsed_s: float


@dataclass(frozen=True)
class SettingsChanged:
    changes: dict[str, Any]
    """Only the fields of `Settings` that changed."""


@dataclass(frozen=True)
class DealWanted:
    """To be answered with a `Deal` input."""

    rules: Rules
    winnable: bool
    difficulty: Difficulty = Difficulty.ANY


@dataclass(frozen=True)
class StatisticsReset:
    """The player has confirmed it."""


class Request(StrEnum):
    """To leave the table, for good or for another screen. `screens/play.py` answers it."""

    QUIT = auto()
    CALIBRATE = auto()
    CAMERA = auto()
    DEMO = auto()


type Effect = Sound | GameChanged | SettingsChanged | DealWanted | StatisticsReset | HandPlay | Request


class Output:
    """Collects the effects of one input, and keeps the sentence on show."""

    def __init__(self, timers: Timers) -> None:
        self._timers = timers
        self._effects: list[Effect] = []
        self._remark = self._warning = ""
        self.lasting_warning = ""

    @property
    def notice(self) -> str:
        return self._warning or self._remark or self.lasting_warning

    def emit(self, effect: Effect) -> None:
        self._effects.append(effect)

    def take_effects(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects

    def sound(self, name: str, after_s: float = 0.0) -> None:
        self.emit(Sound(name, after_s))

    def say(self, remark: str) -> None:
        """Show a sentence about the position, until it has been read or the position changes."""
        self._remark = remark
        self._timers.after(_reading_s(remark), self.clear_remark)

    def clear_remark(self) -> None:
        self._remark = ""
        self._timers.cancel(self.clear_remark)

    def warn(self, warning: str) -> None:
        """Show a sentence until it has been read, whatever else happens."""
        self._warning = warning
        self._timers.after(_reading_s(warning), self._clear_warning)

    def _clear_warning(self) -> None:
        self._warning = ""


def _reading_s(text: str) -> float:
    return 2.0 + 0.06 * len(text)
