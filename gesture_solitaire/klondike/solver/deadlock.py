"""A quick proof of a loss where a few cards block each other, which a search would take long to exhaust."""

from gesture_solitaire.klondike.solver.board import BIT, CARDS, DOWN, Board, as_set, hidden, lower_in_suit
from gesture_solitaire.klondike.solver.plays import KINGS, PARENTS


def is_deadlocked(board: Board) -> bool:
    """Whether a card stays face down even in a far kinder game.

    In that game every talon card is in reach, and a card or a space can be used any number of times.
    """
    piles = [[card % DOWN for card in pile[: hidden(pile) + 1]] for pile in board.piles]
    on_piles = as_set(bytes(card for pile in board.piles for card in pile if card < DOWN))
    spare = as_set(board.talon) | board.home

    def fits(card: int) -> bool:
        return not all(piles) if card in KINGS else bool(PARENTS[card] & on_piles)

    before = None
    while before != (before := (on_piles, sum(map(len, piles)))):
        on_piles |= sum(BIT[card] for card in CARDS if spare & BIT[card] and fits(card))
        for pile in piles:
            while pile and (fits(pile[-1]) or not lower_in_suit(pile[-1]) & ~(on_piles | spare)):
                pile.pop()
                on_piles |= BIT[pile[-1]] if pile else 0
    return any(piles)
