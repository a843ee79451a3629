"""The player's choices. A field annotated with a `Switch`, `Choice` or `Stepper` is checked and shown."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Annotated, Any

from gesture_solitaire.klondike.difficulty import Difficulty
from gesture_solitaire.klondike.rules import Rules, Scoring
from gesture_solitaire.pointer import CameraView, Pressing, Trigger

GENERAL, NEW_GAME, TABLE, EASE = "Settings", "New game", "The table", "Ease of use"
"""Sections. Each but `NEW_GAME` has pages of its own in the settings panel, under its name."""


@dataclass(frozen=True)
class Switch:
    label: str
    section: str = GENERAL


@dataclass(frozen=True, eq=False)
class Choice:
    label: str
    labels: Mapping[Any, str]
    section: str = GENERAL


@dataclass(frozen=True)
class Stepper:
    label: str
    low: float
    high: float
    step: float
    format: str = "{:g}"
    section: str = GENERAL

    def stepped(self, value: float, steps: int) -> float:
        return min(max(round(value + steps * self.step, 6), self.low), self.high)


type Option = Switch | Choice | Stepper


SCORINGS = {scoring: scoring.capitalize() for scoring in Scoring} | {Scoring.NONE: "No score"}
DIFFICULTIES = {grade: grade.capitalize() for grade in Difficulty} | {Difficulty.ANY: "Any deal"}
FELTS = {"green": "Green", "blue": "Blue", "wine": "Wine", "slate": "Slate", "contrast": "High contrast"}
BACKS = {
    "rosette": "Rosette",
    "tartan": "Tartan",
    "waves": "Waves",
    "night": "Night",
    "contrast": "High contrast",
}
TRIGGERS = {Trigger.FIST: "Fist", Trigger.DWELL: "Resting", Trigger.KEY: "Key", Trigger.SCAN: "Scanning"}


@dataclass(frozen=True)
class Mounting:
    """What the player has said of one camera."""

    camera: str
    view: CameraView | None = None
    flipped: bool = False


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A recording replays clicks by their place, so a new option goes after these and moves none of them."""

    draw: Annotated[int, Choice("Draw", {1: "Draw 1", 3: "Draw 3"}, NEW_GAME)] = 1
    scoring: Annotated[Scoring, Choice("Scoring", SCORINGS, NEW_GAME)] = Scoring.STANDARD
    winnable_only: Annotated[bool, Switch("Deal only winnable games")] = True
    live_verdict: Annotated[bool, Switch("Say if the game can be won")] = True
    auto_home: Annotated[bool, Switch("Send safe cards home")] = True
    sound: Annotated[bool, Switch("Sound")] = True
    four_colour: Annotated[bool, Switch("Four-colour deck")] = False
    left_handed: Annotated[bool, Switch("Left-handed layout")] = False
    reduced_motion: Annotated[bool, Switch("Reduce motion")] = False
    full_screen: Annotated[bool, Switch("Full screen")] = False
    click_asks: Annotated[bool, Switch("Ask where a clicked card goes")] = True
    show_camera: Annotated[bool, Switch("Show the camera's picture")] = True
    difficulty: Annotated[Difficulty, Choice("Difficulty", DIFFICULTIES, NEW_GAME)] = Difficulty.ANY
    felt: Annotated[str, Choice("Felt", FELTS, TABLE)] = "green"
    back: Annotated[str, Choice("Back", BACKS, TABLE)] = "rosette"
    move_captions: Annotated[bool, Switch("Say where a card can go", TABLE)] = True
    trigger: Annotated[Trigger, Choice("Pick up by", TRIGGERS, EASE)] = Trigger.FIST
    pointer_speed: Annotated[float, Stepper("Pointer speed", 0.6, 3, 0.2, "{:.0%}", EASE)] = 1.0
    steadying: Annotated[float, Stepper("Least steadying", 0, 1, 0.25, "{:.0%}", EASE)] = 0.0
    dwell_s: Annotated[float, Stepper("Resting time", 0.5, 4, 0.25, "{:g} s", EASE)] = 1.0
    scan_s: Annotated[float, Stepper("Scanning time", 0.5, 6, 0.25, "{:g} s", EASE)] = 1.5
    cursor_size: Annotated[float, Stepper("Cursor size", 0.75, 3, 0.25, "{:.0%}", EASE)] = 1.0
    large_type: Annotated[bool, Switch("Larger type and indexes", EASE)] = False

    lesson_done: bool = False
    camera_name: str | None = None
    profile_name: str | None = None
    window_size: tuple[int, int] | None = None
    mountings: tuple[Mounting, ...] = ()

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
        return {
            each.name: option for each in fields(cls) for option in getattr(each.type, "__metadata__", ())
        }

    @property
    def type_scale(self) -> float:
        return 1.3 if self.large_type else 1.0

    @property
    def pressing(self) -> Pressing:
        return Pressing(self.trigger, self.dwell_s, self.scan_s)

    @property
    def rules(self) -> Rules:
        """For the next new game. A game in progress keeps its own."""
        return Rules(self.draw, self.scoring)
