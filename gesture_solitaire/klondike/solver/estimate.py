"""A guess at the moves still needed, good only for ranking boards. Weights were fitted on deals 1001-1300."""

from functools import lru_cache

from gesture_solitaire.klondike.cards import KING
from gesture_solitaire.klondike.solver.board import BIT, CARDS, DOWN, Board, lower_in_suit
from gesture_solitaire.klondike.solver.plays import PARENTS

TALON_CARD = 2.2
HOME_CARD = -0.3
HIDDEN_CARD = 1.5
HIDDEN_PER_RANK_BELOW_KING = 0.05
"""Low cards are wanted sooner."""
OVER_OWN_SUIT = 0.7
"""A card above a lower one of its suit cannot leave by going home."""
OVER_PARENT = 2.0
"""A card above one that it fits on has one place fewer to go."""


def estimate(board: Board) -> float:
    return sum(map(burden, board.piles)) + TALON_CARD * len(board.talon) + HOME_CARD * board.home.bit_count()


@lru_cache(maxsize=1 << 12)
def burden(pile: bytes) -> float:
    total = 0.0
    beneath = 0  # the hidden cards so far
    for number in pile:
        card = number % DOWN
        total += OVER_OWN_SUIT * bool(beneath & lower_in_suit(card))
        total += OVER_PARENT * (beneath & PARENTS[card]).bit_count()
        if number >= DOWN:
            total += HIDDEN_CARD + HIDDEN_PER_RANK_BELOW_KING * (KING - CARDS[card].rank)
            beneath |= BIT[card]
    return total
