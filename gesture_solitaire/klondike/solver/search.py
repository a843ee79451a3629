"""A short search for a short line, and then the long one in `sweep.py` for any line or a proof.

Both are cyclic best-first: a beam search that comes back for what it passed over, so it can prove a loss.
Boards are queued by stage, the number of cards still face down or in the talon. A sweep takes the best
few of each stage in turn, from the deal towards the win. So an early mistake is not explored to its
last detail before other openings get their turn.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from heapq import heappop, heappush
from typing import NamedTuple

from gesture_solitaire.klondike.moves import Move
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.klondike.solver.board import (
    ALL_HOME,
    BIT,
    HOME,
    TALON,
    Board,
    Play,
    advance,
    hidden,
    pack,
    safe_cards,
    to_moves,
)
from gesture_solitaire.klondike.solver.deadlock import is_deadlocked
from gesture_solitaire.klondike.solver.estimate import estimate
from gesture_solitaire.klondike.solver.plays import fingerprint, plays
lazy from gesture_solitaire.klondike.solver.outlines import PackedDeal
lazy from gesture_solitaire.klondike.solver.sweep import Route, Sweep

MAX_NODES = 1_000_000
"""The most work that a search does, which bounds its memory."""
SHORT_LINE_NODES = 4_000
"""Spent on a short line, before settling for any."""
SHORTCUT_EVERY, SHORTCUT_NODES = 10, 1_200
OUTLINES_A_NODE = 20
"""The long search meets about so many outlines in the time that the short one takes for a board."""
KINDER_NODES = 25_000
"""Spent at draw 1, which is quicker to exhaust: a game that is lost there is lost under any rules."""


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
    nodes = min(nodes, MAX_NODES)
    solution = _short_search(start, rules, min(nodes, SHORT_LINE_NODES), give_up)
    if solution.verdict is Verdict.UNKNOWN and nodes > SHORT_LINE_NODES and PackedDeal.can_hold(start):
        solution = _long_search(start, rules, solution.nodes, nodes, give_up)
    return (
        replace(solution, line=_moves(opening) + solution.line)
        if solution.verdict is Verdict.WINNABLE
        else solution
    )


def time_limit(seconds: float, clock: Callable[[], float]) -> Callable[[], bool]:
    """A `give_up` for `solve`."""
    deadline = clock() + 0.92 * seconds  # freeing the memory of a long search takes the rest
    return lambda: not clock() < deadline


def _short_search(
    start: Board, rules: Rules, nodes: int, give_up: Callable[[], bool] = lambda: False
) -> Solution:
    spent = 0
    # A small budget goes in a narrow sweep, which can reach the end of the game.
    for board, trail, new_nodes in _explore(start, rules, min(10, 1 + nodes // 400)):
        spent += new_nodes
        if board.home == ALL_HOME:
            return Solution(Verdict.WINNABLE, _line(trail), spent)
        if spent >= nodes or give_up():
            return Solution(Verdict.UNKNOWN, nodes=spent)
    return Solution(Verdict.UNWINNABLE, nodes=spent)


def _long_search(start: Board, rules: Rules, spent: int, nodes: int, give_up: Callable[[], bool]) -> Solution:
    def finishes(sweep: Sweep, limit: int) -> bool:
        nonlocal spent
        for outlines in sweep.run():
            spent += 1 + outlines // OUTLINES_A_NODE
            if spent >= limit or give_up():
                return False
        return True

    if rules.draw > 1 or rules.passes:
        kinder = Sweep(start, Rules())
        if finishes(kinder, min(nodes // 2, spent + KINDER_NODES)) and kinder.route is None:
            return Solution(Verdict.UNWINNABLE, nodes=spent)
    if not finishes(sweep := Sweep(start, rules), nodes):
        return Solution(Verdict.UNKNOWN, nodes=spent)
    if sweep.route is None:
        return Solution(Verdict.UNWINNABLE, nodes=spent)
    return Solution(Verdict.WINNABLE, _follow(start, rules, sweep.route), spent)


def _follow(board: Board, rules: Rules, route: Route) -> tuple[Move, ...]:
    """A route takes no care over its length, so it is left as soon as the short search sees the way."""
    made: list[Play] = []
    for number, (card, to_home) in enumerate(route, 1):
        if not (to_home and board.home & BIT[card]):
            board, more = _move_card(board, rules, card, to_home)
            made += more
        if number % SHORTCUT_EVERY == 0 and (rest := _short_search(board, rules, SHORTCUT_NODES).line):
            return _moves(made) + rest
    return _moves(made) + _short_search(board, rules, MAX_NODES).line


def _move_card(board: Board, rules: Rules, card: int, to_home: bool) -> tuple[Board, list[Play]]:
    """It may have to be uncovered first, or wait for safe cards that come up sooner in the talon."""
    offered = plays(board, rules)
    for play in offered:
        moved, source, target, _, _ = play
        uncovers = (
            to_home and source < TALON and target != HOME and bytes((card, moved)) in board.piles[source]
        )
        if uncovers or (moved == card and (target == HOME) == to_home):
            return advance(board, play, rules.draw)
    safe = next(
        play for play in offered if play[1:3] == (TALON, HOME) and safe_cards(board.home) & BIT[play[0]]
    )
    board, made = advance(board, safe, rules.draw)
    board, more = (board, []) if board.home & BIT[card] else _move_card(board, rules, card, to_home)
    return board, made + more


type Trail = tuple[Trail, list[Play]] | None
"""The plays that led to a board, as a chain back to the start."""


class _Node(NamedTuple):
    rank: float
    tie_break: int
    cost: int
    """Moves so far, apart from those home, of which every win has the same number."""
    board: Board
    trail: Trail


def _explore(start: Board, rules: Rules, width: int) -> Iterator[tuple[Board, Trail, int]]:
    """Every board that can be reached, with the way there and the number of new boards that it led to."""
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
                for play in plays(board, rules):
                    child, made = advance(board, play, rules.draw)
                    _, _, target, turns, _ = play
                    cost = cost_before + turns + (target != HOME)
                    key = fingerprint(child, rules)
                    if key not in costs or cost < costs[key]:
                        costs[key] = cost
                        count += 1
                        node = _Node(cost + estimate(child), -count, cost, child, (trail, made))
                        heappush(stages[_stage(child)], node)
                yield board, trail, count - count_before


def _stage(board: Board) -> int:
    return sum(map(hidden, board.piles)) + len(board.talon)


def _line(trail: Trail) -> tuple[Move, ...]:
    made: list[Play] = []
    while trail:
        trail, last = trail
        made[:0] = last
    return _moves(made)


def _moves(made: list[Play]) -> tuple[Move, ...]:
    return tuple(move for play in made for move in to_moves(play))
