"""How hard a deal is: how often a player who cannot see the hidden cards wins it."""

from datetime import date
from enum import StrEnum, auto
from functools import lru_cache
from random import Random

from gesture_solitaire.klondike.deals import FIRST_DEAL, LAST_DEAL, deal_position
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.klondike.solver.board import (
    ALL_HOME,
    DOWN,
    HOME,
    TALON,
    Board,
    Play,
    advance,
    hidden,
    pack,
)
from gesture_solitaire.klondike.solver.plays import plays


class Difficulty(StrEnum):
    ANY = auto()
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


TRIES = 20
WINS = {Difficulty.EASY: range(16, TRIES + 1), Difficulty.MEDIUM: range(4, 11), Difficulty.HARD: range(1)}
"""Out of `TRIES`. The gaps keep the luck of a few tries from putting a deal in the wrong grade."""
VEGAS_WINS = WINS | {Difficulty.EASY: range(8, TRIES + 1), Difficulty.MEDIUM: range(2, 6)}
"""With few passes, hardly any deal is won nearly every time."""
FIRST_WIN_BY = {Difficulty.EASY: 1, Difficulty.MEDIUM: 3}
"""Most deals are never won, and it is quicker to try another than to make sure."""
OVERLOOKS = 0.15
"""The share of playable cards that the player turns past."""


def has_grade(deal: int, rules: Rules, difficulty: Difficulty) -> bool:
    """Whether a deal plays as `difficulty` says. A hard one may still be one that nobody could win."""
    if difficulty is Difficulty.ANY:
        return True
    start, chance, wins = pack(deal_position(deal)), Random(deal), 0
    wanted = (VEGAS_WINS if rules.passes else WINS)[difficulty]
    for tried in range(1, TRIES + 1):
        wins += wins_blind(start, rules, chance)
        is_slow = not wins and tried == FIRST_WIN_BY.get(difficulty)
        if is_slow or wins >= wanted.stop or wins + TRIES - tried < wanted.start:
            return False
    return True


@lru_cache(maxsize=1)
def daily_deal(day: date) -> int:
    """One that the blind player wins at draw 3, so it can be won at draw 1 too, and without second sight.

    Everyone must get the same deal, whatever their release, so a change to that player must not alter it.
    """
    chance = Random(day.toordinal())
    while True:
        deal = FIRST_DEAL + int(chance.random() * LAST_DEAL)  # of all its methods, only this one is stable
        if wins_blind(pack(deal_position(deal)), Rules(3), chance):
            return deal


def wins_blind(board: Board, rules: Rules, chance: Random) -> bool:
    """Play once, with no undo: the piles first, and then the next playable card that the stock brings up."""
    board, _ = advance(board, None, rules.draw)
    while play := choose(board, rules, chance):
        board, _ = advance(board, play, rules.draw)
    return board.home == ALL_HOME


def choose(board: Board, rules: Rules, chance: Random) -> Play | None:
    offered = sorted(plays(board, rules), key=lambda play: (play[3], play[2] != HOME, play))
    if on_piles := [play for play in offered if play[1] < TALON]:
        return max(on_piles, key=lambda play: _appeal(board, play) + 4 * chance.random())
    turned_up = [play for play in offered if play[1] == TALON]
    noticed = (play for play in turned_up if chance.random() >= OVERLOOKS)
    return next(noticed, turned_up[0] if turned_up and rules.passes is None else None)


def _appeal(board: Board, play: Play) -> float:
    """People turn a card up if they can, and sooner in a deep pile."""
    pile = board.piles[play[1]]
    beneath = pile[: pile.index(play[0])]
    return 2 + hidden(pile) / 2 if beneath and beneath[-1] >= DOWN else 0
