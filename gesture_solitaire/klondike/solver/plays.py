"""Which plays are worth trying. Nothing left out here is ever needed to win, so a dry search is a proof."""

from functools import cache, lru_cache
from itertools import pairwise

from gesture_solitaire.klondike.cards import KING
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.klondike.solver.board import (
    BIT,
    CARDS,
    DOWN,
    HOME,
    TALON,
    Board,
    Play,
    next_home,
    safe_cards,
)

KINGS = [number for number, card in CARDS.items() if card.rank == KING]
CHILDREN = {top: [card for card in CARDS if CARDS[card].fits_on(CARDS[top])] for top in CARDS}
PARENTS = {card: sum(BIT[top] for top in CARDS if card in CHILDREN[top]) for card in CARDS}


def plays(board: Board, rules: Rules) -> list[Play]:
    piles, talon, drawn, recycles, home = board
    ready, safe = next_home(home), safe_cards(home)
    landings = _landings(piles)
    found: list[Play] = []

    for source, pile in enumerate(piles):
        if not pile:
            continue
        if ready & BIT[pile[-1]]:
            found.append((pile[-1], source, HOME, 0, 0))
        for card in _movers(pile, ready):
            if card in landings:
                found += [(card, source, target, 0, 0) for target in landings[card]]

    passes = rules.passes
    for index, turns, recycled in reach(
        len(talon), drawn, rules.draw, passes is None or recycles + 1 < passes
    ):
        card = talon[index]
        if ready & BIT[card]:
            found.append((card, TALON, HOME, turns, recycled))
            if safe & BIT[card] and (rules.draw == 1 or index == len(talon) - 1):
                break  # it goes home by itself when turned up, so there is no turning past it
        if card in landings:
            found += [(card, TALON, target, turns, recycled) for target in landings[card]]

    tops = home & ~(home >> 4)
    for card, targets in landings.items():
        if tops & BIT[card] and not safe_cards(home ^ BIT[card]) & BIT[card]:
            found += [(card, HOME, target, 0, 0) for target in targets]
    return found


def fingerprint(board: Board, rules: Rules) -> bytes:
    """Equal for boards that differ only in the order of the piles, or in turns that change nothing."""
    piles, talon, drawn, recycles, _ = board
    if rules.passes is None:
        recycles = 0
        if drawn % rules.draw == 0 or drawn == len(talon):
            drawn = 0
    return b"\0".join([*sorted(piles), talon, bytes((drawn, recycles))])


def _landings(piles: tuple[bytes, ...]) -> dict[int, list[int]]:
    """The piles that each card would fit on. Of the empty ones, the first will do."""
    landings: dict[int, list[int]] = {}
    for target, pile in enumerate(piles):
        for card in CHILDREN[pile[-1]] if pile else KINGS:
            if card not in landings:
                landings[card] = [target]
            elif pile:
                landings[card].append(target)
    return landings


@lru_cache(maxsize=1 << 12)
def _movers(pile: bytes, ready: int) -> tuple[int, ...]:
    """The cards worth moving to another pile, with all that lies on them.

    Splitting a run only swaps one top card for its twin, so it can wait until the card that it
    uncovers goes home (Blake and Gent, arXiv 1906.12314).
    """
    run = [card for card in pile if card < DOWN]
    whole = [] if pile[0] in KINGS else run[:1]
    return (*whole, *(card for under, card in pairwise(run) if ready & BIT[under]))


@cache
def reach(size: int, drawn: int, draw: int, may_recycle: bool) -> list[tuple[int, int, int]]:
    """The talon cards that turning brings up, in order: their index, and the turns and recycles taken."""
    reach: dict[int, tuple[int, int, int]] = {}
    turns = recycled = 0
    while True:
        if drawn:
            reach.setdefault(drawn, (drawn - 1, turns, recycled))
        turns += 1
        if drawn < size:
            drawn = min(size, drawn + draw)
        elif may_recycle and not recycled:
            drawn, recycled = 0, 1
        else:
            return list(reach.values())
