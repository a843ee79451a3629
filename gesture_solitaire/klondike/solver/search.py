"""Best-first search: first for a short line, then for any line or a proof that there is none."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

from gesture_solitaire.klondike.moves import Move
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.klondike.solver.board import (
    ALL_HOME,
    BIT,
    DOWN,
    HOME,
    Board,
    Play,
    advance,
    pack,
    to_moves,
)
from gesture_solitaire.klondike.solver.plays import PARENTS, fingerprint, plays

MAX_NODES = 400_000
"""The most positions that one search remembers, which bounds its memory."""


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


class Style(NamedTuple):
    frugal: bool
    move: float
    turn: float
    crowd: float
    down: float = 3
    block: float = 1
    parent: float = 1
    talon: float = 1
    home: float = 0.5
    rank: float = 0.0


SHORT = Style(False, 0.5, 0.3, 0.02)
THOROUGH = Style(True, 0.1, 0.0, 0.05)
Trail = tuple["Trail", Play] | None


def solve(
    position: Position, rules: Rules, nodes: int = MAX_NODES, give_up: Callable[[], bool] = lambda: False
) -> Solution:
    """Search at most `nodes` positions, or until `give_up()`. The same `nodes` gives the same answer."""
    start, opening = advance(pack(position), None, rules.draw)
    verdict, found, spent = _search(start, rules, SHORT, min(nodes, 2000), give_up)
    if verdict is Verdict.UNKNOWN and spent < nodes:
        verdict, found, more = _search(start, rules, THOROUGH, min(nodes, MAX_NODES) - spent, give_up)
        spent += more
    if verdict is not Verdict.WINNABLE:
        return Solution(verdict, nodes=spent)
    for play in found:
        start, made = advance(start, play, rules.draw)
        opening += made
    return Solution(verdict, tuple(move for play in opening for move in to_moves(play)), spent)


def time_limit(seconds: float, clock: Callable[[], float]) -> Callable[[], bool]:
    """A `give_up` for `solve`."""
    deadline = clock() + seconds
    return lambda: not clock() < deadline


def _search(
    start: Board, rules: Rules, style: Style, nodes: int, give_up: Callable[[], bool]
) -> tuple[Verdict, list[Play], int]:
    @cache
    def burden(pile: bytes) -> float:
        total = 0.0
        below = 0
        for card in pile:
            face = card % DOWN
            if card >= DOWN:
                total += style.down + style.rank * (13 - face // 4)
            if below & 0x11111111111111 << face % 4 & BIT[face] - 1:
                total += style.block
            total += style.parent * (below & PARENTS[face]).bit_count()
            if card >= DOWN:
                below |= BIT[face]
        return total

    @cache
    def hidden(pile: bytes) -> int:
        return hash(bytes(card for card in pile if card >= DOWN))

    seen = {fingerprint(start, rules)}
    frontier: list[tuple[float, int, float, Board, Trail]] = [(0, 0, 0, start, None)]
    crowds: dict[int, int] = {}
    draw = rules.draw
    while frontier:
        _, _, cost, board, trail = heappop(frontier)
        if board.home == ALL_HOME:
            found = []
            while trail:
                trail, play = trail
                found.append(play)
            return Verdict.WINNABLE, found[::-1], len(seen)
        if len(seen) >= nodes or give_up():
            return Verdict.UNKNOWN, [], len(seen)
        for play in plays(board, rules, style.frugal):
            child = advance(board, play, draw)[0]
            key = fingerprint(child, rules)
            if key in seen:
                continue
            seen.add(key)
            piles, talon, _, _, home = child
            spent = (
                cost
                + style.turn * play[3]
                + (0 if play[2] == HOME else style.move * (4 if play[1] == HOME else 1))
            )
            stage = sum(map(hidden, piles))
            crowd = crowds[stage] = crowds.get(stage, 0) + 1
            estimate = sum(map(burden, piles)) + style.talon * len(talon) - style.home * home.bit_count()
            heappush(
                frontier, (spent + estimate + style.crowd * crowd, -len(seen), spent, child, (trail, play))
            )
    return Verdict.UNWINNABLE, [], len(seen)
