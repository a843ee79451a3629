"""The results of past games, and the figures drawn from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated

from msgspec import Meta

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


@dataclass(frozen=True)
class Statistics:
    results: tuple[Result, ...]
    """Oldest first."""

    def including(self, results: Iterable[Result]) -> Statistics:
        """A game counts once, however often it is added, and its first win is final."""
        by_id: dict[str, Result] = {}
        for result in (*self.results, *results):
            if result.id not in by_id or not by_id[result.id].won:
                by_id[result.id] = result
        return Statistics(tuple(by_id.values()))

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
        )
