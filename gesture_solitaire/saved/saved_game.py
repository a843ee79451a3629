"""A game as it is stored: the deal, the rules and the moves. Everything else is played out again."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from gesture_solitaire.klondike.difficulty import Difficulty
from gesture_solitaire.klondike.game import Game, Step
from gesture_solitaire.klondike.moves import Move
from gesture_solitaire.klondike.rules import Rules, Scoring
from gesture_solitaire.storage import Seconds

AUTOMATIC = "*"
type Line = Annotated[str, Meta(max_length=500_000)]
"""Over 100,000 moves, where a long game has 300."""


@dataclass(frozen=True)
class SavedGame:
    id: str
    """Tells this game from any other of the same deal, so that its result counts once."""
    deal: int
    draw: int
    scoring: Scoring
    moves: Line
    """In the usual notation, with a star after each automatic move."""
    undone: Line = ""
    elapsed_s: Seconds = 0.0
    begun: bool = False
    """The player has made a move, even if it was undone, so leaving the game would lose it."""
    played_at_s: Annotated[float, Meta(ge=0, le=1e12)] = 0.0
    """Of the last move, since 1970, so that the game last played is the one resumed. Zero if unknown."""
    difficulty: Difficulty = Difficulty.ANY
    daily: date | None = None
    helped: bool = False

    @cached_property
    def game(self) -> Game:
        """Raises ValueError if the deal, the rules or a move is impossible."""
        words = f"{self.moves} {self.undone}".split()
        rules = Rules(self.draw, self.scoring)
        game = Game(
            self.deal, rules, difficulty=self.difficulty, daily=self.daily, helped=self.helped
        ).play_all((Move.parse(word.removesuffix(AUTOMATIC)), word.endswith(AUTOMATIC)) for word in words)
        return game.back_to(len(self.moves.split()))


def describe(game: Game, elapsed_s: float, id: str, begun: bool, played_at_s: float = 0.0) -> SavedGame:
    moves, undone = _write(game.steps), _write(game.undone)
    draw, scoring = game.rules.draw, game.rules.scoring
    marks = game.difficulty, game.daily, game.helped
    return SavedGame(id, game.deal, draw, scoring, moves, undone, elapsed_s, begun, played_at_s, *marks)


def _write(steps: Iterable[Step]) -> str:
    return " ".join(f"{step.move}{AUTOMATIC * step.automatic}" for step in steps)
