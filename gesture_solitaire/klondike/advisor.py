"""Live advice and winnable deals for a running game, with the searching done in the background."""

from dataclasses import replace
from typing import Self

from gesture_solitaire.klondike.advice import ADVICE_NODES, Advice, SolutionCache
from gesture_solitaire.klondike.deals import deal_position, random_deal
from gesture_solitaire.klondike.difficulty import Difficulty, has_grade
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules, Scoring
from gesture_solitaire.klondike.solver.search import Solution, Verdict, solve
from gesture_solitaire.klondike.worker import Job, Worker

AT_ONCE_NODES = 800
"""For a deal that is wanted now: it is quicker to try another than to search longer."""
AHEAD_NODES = 4_000
"""For the next deal, found while the player is busy, so that harder deals come up too."""
KINDS = tuple(Rules(draw, scoring) for scoring in (Scoring.STANDARD, Scoring.VEGAS) for draw in (1, 3))
"""The rules that differ in what can be won. A deal is kept ready for each."""


class Advisor:
    """Call `advise` on every frame, from one thread. Close it, or use it in a `with` block."""

    def __init__(self) -> None:
        self._worker = Worker()
        self._job: Job | None = None
        self._solutions = SolutionCache(Rules())
        self._deal = 0
        self._game: Game | None = None
        self._advice = Advice()
        self._candidate = random_deal()
        self._next_deals: dict[Rules, tuple[int, Solution]] = {}

    def advise(self, game: Game) -> Advice:
        """What is known so far. It never waits; while `thinking` is set, ask again soon."""
        if not self._worker.is_alive and game is not self._game:  # at most once a move, should it keep dying
            self._worker, self._job = Worker(), None
        answers = list(self._worker.answers())
        for job, solution in answers:
            self._take_answer(job, solution)
        if answers or game is not self._game:
            self._switch_to(game.deal, game.rules)
            self._game = game
            self._advice, question = self._solutions.review(game)
            self._set_work(question, game.rules)
        return self._advice if self._worker.is_alive else replace(self._advice, thinking=False)

    def winnable_deal(self, rules: Rules, difficulty: Difficulty = Difficulty.ANY) -> int:
        """A random deal with a known winning line: the one found ahead, or else a quick one found now."""
        deal, solution = self._next_deals.pop(_kind(rules), (0, Solution(Verdict.UNKNOWN)))
        if not (deal and has_grade(deal, rules, difficulty)):
            deal, solution = find_deal(rules, difficulty)
        self._switch_to(deal, rules)
        self._solutions.learn(deal_position(deal), solution)
        return deal

    def close(self) -> None:
        self._worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _switch_to(self, deal: int, rules: Rules) -> None:
        if (deal, rules) != (self._deal, self._solutions.rules):
            self._deal, self._solutions, self._game = deal, SolutionCache(rules), None

    def _take_answer(self, job: Job, solution: Solution) -> None:
        if job == self._job:
            self._job = None
        if job == self._job_ahead(job.rules):
            if solution.verdict is Verdict.WINNABLE:
                self._next_deals[job.rules] = self._candidate, solution
            self._candidate = random_deal()
        elif job.rules == self._solutions.rules:
            self._solutions.learn(job.position, solution)

    def _set_work(self, question: Position | None, rules: Rules) -> None:
        if question is not None:
            job = Job(question, rules, ADVICE_NODES)
        elif lacking := [kind for kind in (_kind(rules), *KINDS) if kind not in self._next_deals]:
            job = self._job_ahead(lacking[0])
        else:
            return
        if job != self._job:
            self._job = job
            self._worker.submit(job)

    def _job_ahead(self, rules: Rules) -> Job:
        return Job(deal_position(self._candidate), rules, AHEAD_NODES)


def find_deal(rules: Rules, difficulty: Difficulty) -> tuple[int, Solution]:
    while True:
        if has_grade(deal := random_deal(), rules, difficulty):
            solution = solve(deal_position(deal), rules, AT_ONCE_NODES)
            if solution.verdict is Verdict.WINNABLE:
                return deal, solution


def _kind(rules: Rules) -> Rules:
    return next(kind for kind in KINDS if (kind.draw, kind.passes) == (rules.draw, rules.passes))
