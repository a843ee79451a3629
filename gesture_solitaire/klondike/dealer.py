"""Finds deals that can be won, of a given difficulty."""

import json
import random
import time
from collections.abc import Callable
from typing import NamedTuple

from gesture_solitaire.klondike.deals import deal_position, random_deal
from gesture_solitaire.klondike.difficulty import Difficulty, has_grade
from gesture_solitaire.klondike.rules import Rules, Scoring
from gesture_solitaire.klondike.solver.search import Solution, Verdict, solve, time_limit
from gesture_solitaire.storage import bundled

AT_ONCE_NODES = 800
"""For a deal that is wanted now: it is quicker to try another than to search longer."""
AT_ONCE_S = 0.1
KINDS = tuple(Rules(draw, scoring) for scoring in (Scoring.STANDARD, Scoring.VEGAS) for draw in (1, 3))
"""The rules that differ in what can be won."""


class Found(NamedTuple):
    deal: int
    solution: Solution


class Order(NamedTuple):
    rules: Rules
    difficulty: Difficulty = Difficulty.ANY

    @classmethod
    def of(cls, rules: Rules, difficulty: Difficulty) -> Order:
        return cls(
            next(kind for kind in KINDS if (kind.draw, kind.passes) == (rules.draw, rules.passes)), difficulty
        )

    @property
    def name(self) -> str:
        return f"{self.difficulty}, draw {self.rules.draw}, {self.rules.scoring}"

    def find(self, nodes: int = AT_ONCE_NODES, give_up: Callable[[], bool] = lambda: False) -> Found | None:
        while not give_up():
            if has_grade(deal := random_deal(), *self):
                solution = solve(deal_position(deal), self.rules, nodes, give_up)
                if solution.verdict is Verdict.WINNABLE:
                    return Found(deal, solution)
        return None

    def at_once(self) -> Found:
        """Some grades take seconds to find, so `scripts/build_deals.py` keeps a few of each in reserve."""
        if self.difficulty is Difficulty.ANY:
            found = self.find()
        else:
            found = self.find(give_up=time_limit(AT_ONCE_S, time.monotonic))
        if found:
            return found
        deal = random.choice(json.loads((bundled("assets") / "deals.json").read_bytes())[self.name])
        return Found(deal, solve(deal_position(deal), self.rules, AT_ONCE_NODES))
