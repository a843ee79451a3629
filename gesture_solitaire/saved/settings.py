"""The player's choices. A field made by `switch`, `choice` or `stepper` is stored, checked and shown."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields

from gesture_solitaire.klondike.rules import Rules, Scoring

GENERAL, NEW_GAME = "Settings", "New game"
"""Sections. Each but `NEW_GAME` has pages of its own in the settings panel, under its name."""


@dataclass(frozen=True)
class Switch:
    label: str
    section: str


@dataclass(frozen=True)
class Choice:
    label: str
    section: str
    labels: Mapping[object, str]


@dataclass(frozen=True)
class Stepper:
    label: str
    section: str
    low: float
    high: float
    step: float
    format: str

    def stepped(self, value: float, steps: int) -> float:
        return min(max(round(value + steps * self.step, 6), self.low), self.high)


type Option = Switch | Choice | Stepper


def switch(label: str, default: bool, section: str = GENERAL) -> bool:
    return field(default=default, metadata={"option": Switch(label, section)})


def choice[T](label: str, default: T, labels: Mapping[T, str], section: str = GENERAL) -> T:
    return field(
        default=default, metadata={"option": Choice(label, section, dict[object, str](labels.items()))}
    )


def stepper[T: (int, float)](
    label: str, default: T, low: T, high: T, step: T, format: str = "{:g}", section: str = GENERAL
) -> T:
    return field(default=default, metadata={"option": Stepper(label, section, low, high, step, format)})


SCORINGS = {scoring: scoring.capitalize() for scoring in Scoring} | {Scoring.NONE: "No score"}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A recording replays clicks by their place, so a new option goes after these and moves none of them."""

    draw: int = choice("Draw", 1, {1: "Draw 1", 3: "Draw 3"}, NEW_GAME)
    scoring: Scoring = choice("Scoring", Scoring.STANDARD, SCORINGS, NEW_GAME)  # noqa: RUF009 (a field)
    winnable_only: bool = switch("Deal only winnable games", True)
    live_verdict: bool = switch("Say if the game can be won", True)
    auto_home: bool = switch("Send safe cards home", True)
    sound: bool = switch("Sound", True)
    four_colour: bool = switch("Four-colour deck", False)
    left_handed: bool = switch("Left-handed layout", False)
    reduced_motion: bool = switch("Reduce motion", False)
    full_screen: bool = switch("Full screen", False)
    dwell: bool = switch("Keep still instead of a fist", False)
    show_camera: bool = switch("Show the camera's picture", True)

    lesson_done: bool = False
    camera_name: str | None = None
    profile_name: str | None = None

    def __post_init__(self) -> None:
        for name, option in self.options().items():
            value = getattr(self, name)
            if isinstance(option, Choice) and value not in option.labels:
                raise ValueError(f"{name} must be {' or '.join(map(str, option.labels))}, not {value}")
            if isinstance(option, Stepper) and not option.low <= value <= option.high:
                raise ValueError(f"{name} must be from {option.low} to {option.high}, not {value}")

    @classmethod
    def options(cls) -> dict[str, Option]:
        """The fields that the player sets on screen, by name."""
        return {each.name: each.metadata["option"] for each in fields(cls) if each.metadata}

    @property
    def rules(self) -> Rules:
        """For the next new game. A game in progress keeps its own."""
        return Rules(self.draw, self.scoring)
