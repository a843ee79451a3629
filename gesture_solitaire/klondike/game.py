"""A game and its history. Every action returns a new `Game`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple, Self

from gesture_solitaire.klondike.assists import finishing_moves, safe_move
from gesture_solitaire.klondike.deals import deal_position
from gesture_solitaire.klondike.difficulty import Difficulty
from gesture_solitaire.klondike.moves import FOUNDATIONS, Move
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules, points_for, score


class Step(NamedTuple):
    move: Move
    automatic: bool
    """The game made this move by itself, so it is undone with the player's move before it."""
    position: Position
    """After the move."""
    points: int
    """Standard points after the move."""


@dataclass(frozen=True)
class Game:
    """`Game(deal, rules)` is a fresh deal."""

    deal: int
    rules: Rules = Rules()  # noqa: RUF009 (frozen, so it can be shared)
    steps: tuple[Step, ...] = ()
    undone: tuple[Step, ...] = ()
    """What redo would play, in order."""
    difficulty: Difficulty = Difficulty.ANY
    """The grade that the deal was chosen for."""
    daily: date | None = None
    """The day whose deal it is."""
    helped: bool = False
    """The player has had a hint, or gone back to a winnable position. Restarting does not clear it."""

    @cached_property
    def start(self) -> Position:
        return deal_position(self.deal)

    @property
    def position(self) -> Position:
        return self.position_after(len(self.steps))

    def position_after(self, move_count: int) -> Position:
        return self.steps[move_count - 1].position if move_count else self.start

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move that led here, automatic ones too."""
        return tuple(step.move for step in self.steps)

    @property
    def is_won(self) -> bool:
        return self.position.is_won

    def is_same_deal(self, other: Game) -> bool:
        return (self.deal, self.rules, self.daily) == (other.deal, other.rules, other.daily)

    def score(self, elapsed_s: float = 0.0) -> int | None:
        return score(self.rules, self.position, self._points, elapsed_s)

    def legal_moves(self) -> list[Move]:
        return self.rules.legal_moves(self.position)

    def play(self, move: Move, automatic: bool = False) -> Self:
        """Make one move, or raise `IllegalMoveError`."""
        return self.play_all([(move, automatic)])

    def play_all(self, moves: Iterable[tuple[Move, bool]]) -> Self:
        """Make several moves, each paired with whether it is automatic."""
        position, points, steps = self.position, self._points, []
        for move, automatic in moves:
            earned = points_for(self.rules, position, move)
            if automatic:  # the player does not pay for turning the waste over while a game finishes itself
                earned = max(0, earned)
            position, points = self.rules.apply(position, move), max(0, points + earned)
            steps.append(Step(move, automatic, position, points))
        return replace(self, steps=(*self.steps, *steps), undone=()) if steps else self

    def automatic_moves(self, auto_home: bool = True) -> list[Move]:
        """What the game would now play by itself: safe cards home if asked, and the end of a decided game."""
        if self.steps and self.steps[-1].move.source in FOUNDATIONS:
            return []  # the player has just taken that card down, and means to use it
        moves, position = [], self.position
        while auto_home and (move := safe_move(self.rules, position)):
            moves.append(move)
            position = self.rules.apply(position, move)
        return moves + finishing_moves(self.rules, position)

    def settle(self, auto_home: bool = True) -> Self:
        """Play the automatic moves. Call it after the deal and after `play`, but not after undo or redo."""
        return self.play_all((move, True) for move in self.automatic_moves(auto_home))

    @property
    def can_undo(self) -> bool:
        return not all(step.automatic for step in self.steps)

    @property
    def can_redo(self) -> bool:
        return bool(self.undone)

    def undo(self) -> Self:
        """Take back the player's last move, with the automatic ones that followed it."""
        for count in reversed(range(len(self.steps))):
            if not self.steps[count].automatic:
                return self.back_to(count)
        return self

    def redo(self) -> Self:
        count = 1
        while count < len(self.undone) and self.undone[count].automatic:
            count += 1
        return replace(self, steps=self.steps + self.undone[:count], undone=self.undone[count:])

    def back_to(self, move_count: int) -> Self:
        """Keep the first `move_count` moves. Redo brings back the rest."""
        return replace(self, steps=self.steps[:move_count], undone=self.steps[move_count:] + self.undone)

    def restart(self) -> Self:
        return replace(self, steps=(), undone=())

    @property
    def _points(self) -> int:
        return self.steps[-1].points if self.steps else 0
