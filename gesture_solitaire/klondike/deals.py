"""Numbered deals: Microsoft FreeCell's shuffle in PySolFC's layout, so the numbers mean the same there."""

import random

from gesture_solitaire.klondike.cards import DECK, Card
from gesture_solitaire.klondike.position import Pile, Position

FIRST_DEAL, LAST_DEAL = 1, 2**31 - 1


def random_deal() -> int:
    return random.randint(FIRST_DEAL, LAST_DEAL)


def deal_position(deal: int) -> Position:
    if not FIRST_DEAL <= deal <= LAST_DEAL:
        raise ValueError(f"deal {deal} is not between {FIRST_DEAL} and {LAST_DEAL}")
    cards = iter(_shuffled(deal))
    columns: list[list[Card]] = [[] for _ in range(7)]
    for leftmost in (1, 2, 3, 4, 5, 6, 0):  # six rows face down, then one face up
        for column in reversed(columns[leftmost:]):
            column.append(next(cards))
    piles = tuple(Pile(tuple(column[:-1]), (column[-1],)) for column in columns)
    return Position(piles, stock=tuple(cards)[::-1])


def _shuffled(seed: int) -> list[Card]:
    deck, dealt = list(DECK), []
    while deck:
        seed = (214013 * seed + 2531011) % 2**31
        chosen = (seed >> 16) % len(deck)
        deck[chosen], deck[-1] = deck[-1], deck[chosen]
        dealt.append(deck.pop())
    return dealt
