"""Cyclic best-first search: a beam search that comes back for what it passed over, so it can prove a loss.

Boards are queued by stage, the number of cards still face down or in the talon. A sweep takes the best
few of each stage in turn, from the deal towards the win. So an early mistake is not explored to its
last detail before other openings get their turn.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from heapq import heappop, heappush
from typing import NamedTuple

from gesture_solitaire.klondike.moves import Move
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.klondike.solver.board import (
    ALL_HOME,
    HOME,
    Board,
    Play,
    advance,
    hidden,
    pack,
    to_moves,
)
from gesture_solitaire.klondike.solver.deadlock import is_deadlocked
from gesture_solitaire.klondike.solver.estimate import estimate
from gesture_solitaire.klondike.solver.plays import fingerprint, plays

MAX_NODES = 400_000
"""The most positions that a search looks at, which bounds its memory."""
SHORT_LINE_NODES = 4_000
"""Spent on a short line, before settling for any."""


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    line: tuple[Move, ...] = ()
    """Every move to the win. Safe cards go home at once, just as they would by themselves."""
    nodes: int = 0


def solve(
    position: Position,
    rules: Rules,
    nodes: int = MAX_NODES,
    give_up: Callable[[], bool] = lambda: False,
) -> Solution:
    """Look at about `nodes` positions at most, or until `give_up()`. Equal budgets give equal answers."""
    start, opening = advance(pack(position), None, rules.draw)
    if is_deadlocked(start):
        return Solution(Verdict.UNWINNABLE)
    nodes, spent = min(nodes, MAX_NODES), 0
    # A small budget goes in a narrow sweep, which can reach the end of the game.
    width = min(10, 1 + nodes // 400)
    for frugal, limit in ((False, min(nodes, SHORT_LINE_NODES)), (True, nodes)):
        for board, trail, new_nodes in _explore(start, rules, frugal, 4 if frugal else width):
            spent += new_nodes
            if board.home == ALL_HOME:
                return Solution(Verdict.WINNABLE, _line(opening, trail), spent)
            if spent >= limit or give_up():
                break
        else:
            return Solution(Verdict.UNWINNABLE, nodes=spent)
    return Solution(Verdict.UNKNOWN, nodes=spent)


def time_limit(seconds: float, clock: Callable[[], float]) -> Callable[[], bool]:
    """A `give_up` for `solve`."""
    deadline = clock() + 0.92 * seconds  # freeing the memory of a long search takes the rest
    return lambda: not clock() < deadline


type Trail = tuple[Trail, list[Play]] | None
"""The plays that led to a board, as a chain back to the start."""


class _Node(NamedTuple):
    rank: float
    tie_break: int
    cost: int
    """Moves so far, apart from those home, of which every win has the same number."""
    board: Board
    trail: Trail


def _explore(start: Board, rules: Rules, frugal: bool, width: int) -> Iterator[tuple[Board, Trail, int]]:
    """Every board that can be reached, with the way there and the number of new boards that it led to.

    A frugal search visits each board once; the other returns to a board if it finds a shorter way.
    """
    stages: list[list[_Node]] = [[] for _ in range(_stage(start))]
    stages.append([_Node(0, 0, 0, start, None)])
    costs = {fingerprint(start, rules): 0}
    count = 0
    while any(stages):
        for queue in reversed(stages):
            for _ in range(width):
                if not queue:
                    break
                _, _, cost_before, board, trail = heappop(queue)
                count_before = count
                for play in plays(board, rules, frugal):
                    child, made = advance(board, play, rules.draw)
                    _, _, target, turns, _ = play
                    cost = cost_before + turns + (target != HOME)
                    key = fingerprint(child, rules)
                    if key not in costs or (cost < costs[key] and not frugal):
                        costs[key] = cost
                        count += 1
                        node = _Node(cost + estimate(child), -count, cost, child, (trail, made))
                        heappush(stages[_stage(child)], node)
                yield board, trail, count - count_before


def _stage(board: Board) -> int:
    return sum(map(hidden, board.piles)) + len(board.talon)


def _line(opening: list[Play], trail: Trail) -> tuple[Move, ...]:
    made: list[Play] = []
    while trail:
        trail, last = trail
        made[:0] = last
    return tuple(move for play in opening + made for move in to_moves(play))
