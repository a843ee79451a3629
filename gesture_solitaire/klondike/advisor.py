"""Live advice and winnable deals for a running game, with the searching done in the background."""

from dataclasses import replace
from typing import Self

from gesture_solitaire.klondike.advice import ADVICE_NODES, Advice, SolutionCache
from gesture_solitaire.klondike.dealer import KINDS, Found, Order
from gesture_solitaire.klondike.deals import deal_position
from gesture_solitaire.klondike.difficulty import Difficulty
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.klondike.solver.search import Solution
from gesture_solitaire.klondike.worker import Answer, Job, Worker


class Advisor:
    """Call `advise` on every frame, from one thread. Close it, or use it in a `with` block."""

    def __init__(self) -> None:
        self._worker = Worker()
        self._job: Job | Order | None = None
        self._solutions = SolutionCache(Rules())
        self._deal = 0
        self._game: Game | None = None
        self._advice = Advice()
        self._next_deals: dict[Order, Found] = {}

    def advise(self, game: Game) -> Advice:
        """What is known so far. It never waits; while `thinking` is set, ask again soon."""
        if not self._worker.is_alive and game is not self._game:  # at most once a move, should it keep dying
            self._worker, self._job = Worker(), None
        answers = list(self._worker.answers())
        for job, answer in answers:
            self._take_answer(job, answer)
        if answers or game is not self._game:
            self._switch_to(game.deal, game.rules)
            self._game = game
            self._advice, question = self._solutions.review(game)
            self._set_work(question, game)
        return self._advice if self._worker.is_alive else replace(self._advice, thinking=False)

    def winnable_deal(self, rules: Rules, difficulty: Difficulty = Difficulty.ANY) -> int:
        """A random deal with a known winning line: the one found ahead, or else a quick one found now."""
        order = Order.of(rules, difficulty)
        deal, solution = self._next_deals.pop(order) if order in self._next_deals else order.at_once()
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

    def _take_answer(self, job: Job | Order, answer: Answer) -> None:
        if job == self._job:
            self._job = None
        if isinstance(job, Order) and isinstance(answer, Found):
            self._next_deals[job] = answer
        elif isinstance(job, Job) and isinstance(answer, Solution) and job.rules == self._solutions.rules:
            self._solutions.learn(job.position, answer)

    def _set_work(self, question: Position | None, game: Game) -> None:
        """With no question, it gets a deal ready: one like this, and an ungraded one of each kind."""
        orders = Order.of(game.rules, game.difficulty), *map(Order, KINDS)
        lacking = next((order for order in orders if order not in self._next_deals), None)
        job = lacking if question is None else Job(question, game.rules, ADVICE_NODES)
        if job and job != self._job:
            self._job = job
            self._worker.submit(job)
