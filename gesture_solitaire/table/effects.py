"""What the table asks of the world outside it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules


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


class Request(StrEnum):
    QUIT = auto()
    CALIBRATE = auto()
    CAMERA = auto()
    DEMO = auto()


Effect = Sound | GameChanged | SettingsChanged | DealWanted | Request
