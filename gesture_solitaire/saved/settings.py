"""The player's choices."""

from dataclasses import dataclass

from gesture_solitaire.klondike.rules import Rules, Scoring


@dataclass(frozen=True)
class Settings:
    draw: int = 1
    scoring: Scoring = Scoring.STANDARD
    winnable_only: bool = True
    live_verdict: bool = True
    auto_home: bool = True
    four_colour: bool = False
    left_handed: bool = False
    reduced_motion: bool = False
    sound: bool = True
    full_screen: bool = False
    dwell: bool = False
    """Holding the hand still takes the place of making a fist."""
    show_camera: bool = True
    lesson_done: bool = False
    camera_name: str | None = None
    profile_name: str | None = None

    def __post_init__(self) -> None:
        Rules(self.draw, self.scoring)  # refuses a draw that does not exist

    @property
    def rules(self) -> Rules:
        """For the next new game. A game in progress keeps its own."""
        return Rules(self.draw, self.scoring)
