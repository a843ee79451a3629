"""The results of past games, and the figures drawn from them."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from itertools import count, groupby
from typing import Annotated, Self

from msgspec import Meta

from gesture_solitaire.klondike.difficulty import Difficulty
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Scoring
from gesture_solitaire.storage import Seconds


@dataclass(frozen=True)
class Result:
    id: str
    deal: int
    draw: int
    scoring: Scoring
    won: bool
    moves: Annotated[int, Meta(ge=0)]
    elapsed_s: Seconds
    score: int | None
    day: date | None = None
    """Of the last move. Release 0.1.0 did not keep it."""
    difficulty: Difficulty = Difficulty.ANY
    daily: date | None = None
    """The day whose deal it was."""
    helped: bool = False

    @classmethod
    def of(cls, game: Game, elapsed_s: float, id: str, played_at_s: float) -> Self:
        day = date.fromtimestamp(min(played_at_s, time.time())) if played_at_s else None
        outcome = game.is_won, len(game.steps), elapsed_s, game.score(elapsed_s)
        marks = game.difficulty, game.daily, game.helped
        return cls(id, game.deal, game.rules.draw, game.rules.scoring, *outcome, day, *marks)


@dataclass(frozen=True)
class HandPlay:
    grabs: Annotated[int, Meta(ge=0)] = 0
    seconds: Seconds = 0.0

    def __add__(self, other: HandPlay) -> HandPlay:
        return HandPlay(self.grabs + other.grabs, round(self.seconds + other.seconds, 3))


@dataclass(frozen=True)
class Summary:
    played: int
    won: int
    streak: int
    """Wins since the last loss."""
    best_streak: int
    fastest_win_s: float | None
    fewest_moves: int | None
    best_scores: dict[Scoring, int]
    vegas_total: int
    helped: int = 0
    """Of the wins."""


@dataclass(frozen=True)
class Statistics:
    results: tuple[Result, ...]
    """Oldest first."""
    hand_play: dict[date, HandPlay] = field(default_factory=dict)
    forgotten: tuple[str, ...] = ()
    """Wins from before a reset, which a saved game would otherwise bring back."""

    def including(self, results: Iterable[Result]) -> Statistics:
        """A game counts once, however often it is added, and its first win is final."""
        by_id: dict[str, Result] = {}
        forgotten = set(self.forgotten)
        for result in (*self.results, *results):
            if result.id not in forgotten and not (result.id in by_id and by_id[result.id].won):
                by_id[result.id] = result
        return replace(self, results=tuple(by_id.values()))

    def with_hand_play(self, day: date, more: HandPlay) -> Statistics:
        return replace(self, hand_play=self.hand_play | {day: self.hand_play.get(day, HandPlay()) + more})

    def reset(self) -> Statistics:
        return Statistics((), forgotten=(*self.forgotten, *(each.id for each in self.results if each.won)))

    @cached_property
    def dailies_won(self) -> set[date]:
        return {result.daily for result in self.results if result.won and result.daily}

    def daily_streak(self, today: date) -> int:
        """Days won in a row. Today's deal may still be to come."""
        last = today.toordinal() - (today not in self.dailies_won)
        won = {day.toordinal() for day in self.dailies_won}
        return next(days for days in count() if last - days not in won)

    @cached_property
    def bests(self) -> list[str]:
        """The records that the latest game has broken, among games at its draw."""
        if not self.results or not (latest := self.results[-1]).won:
            return []
        before, now = Statistics(self.results[:-1]).summary(latest.draw), self.summary(latest.draw)
        if not before.won:
            return [f"first win at draw {latest.draw}"]
        best_score = before.best_scores.get(latest.scoring)
        broken = {
            "fastest win": int(latest.elapsed_s) < int(before.fastest_win_s or 0),
            "fewest moves": now.fewest_moves != before.fewest_moves,
            "best score": best_score is not None and now.best_scores[latest.scoring] > best_score,
            "longest streak": now.best_streak > before.best_streak,
        }
        return [name for name, is_broken in broken.items() if is_broken]

    def summary(self, draw: int | None = None) -> Summary:
        """Of all games, or of those at one draw."""
        results = [result for result in self.results if draw in (None, result.draw)]
        wins = [result for result in results if result.won]
        streaks = [sum(run) for _, run in groupby(result.won for result in results)] or [0]
        scores = sorted((result.score, result.scoring) for result in results if result.score is not None)
        return Summary(
            played=len(results),
            won=len(wins),
            streak=streaks[-1],
            best_streak=max(streaks),
            fastest_win_s=min((win.elapsed_s for win in wins), default=None),
            fewest_moves=min((win.moves for win in wins), default=None),
            best_scores={scoring: score for score, scoring in scores},
            vegas_total=sum(score for score, scoring in scores if scoring is Scoring.VEGAS),
            helped=sum(win.helped for win in wins),
        )
