"""A position packed for speed, and the plays that change it.

A card is the number 4 * rank + suit, plus `DOWN` when face down. A set of cards is an int with those
bits set. Stock and waste are one row, the talon, and a play may take any card that turning would reach.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from gesture_solitaire.klondike.assists import is_safe_at_home
from gesture_solitaire.klondike.cards import DECK, Card, Suit
from gesture_solitaire.klondike.moves import FOUNDATIONS, PILES, TURN, Move, Place
from gesture_solitaire.klondike.position import Position

DOWN = 64
TALON, HOME = 7, 8
"""Sources and targets, after the piles 0 to 6."""
EMPTY_FOUNDATIONS = 0b1111
"""A card of rank 0 lies under each foundation, so that an ace is just the next card."""


def number(card: Card) -> int:
    return 4 * card.rank + card.suit


CARDS = {number(card): card for card in DECK}
BIT = [1 << card for card in range(DOWN)]
SUITS = [sum(BIT[card] for card in CARDS if card % 4 == suit) for suit in Suit]
ALL_HOME = EMPTY_FOUNDATIONS + sum(SUITS)


class Board(NamedTuple):
    piles: tuple[bytes, ...]
    talon: bytes
    """The waste from the bottom up, then the stock in drawing order."""
    drawn: int
    """How many cards of the talon are in the waste."""
    recycles: int
    home: int
    """The set of cards on the foundations."""


Play = tuple[int, int, int, int, int]
"""The card (the lowest of a run), its source and target, and the turns and recycles needed to reach it."""


def pack(position: Position) -> Board:
    piles = tuple(
        bytes([*(number(card) + DOWN for card in pile.down), *map(number, pile.up)])
        for pile in position.piles
    )
    talon = bytes(map(number, position.waste + position.stock[::-1]))
    home = sum(BIT[number(card)] for place in FOUNDATIONS for card in position.cards(place))
    return Board(piles, talon, len(position.waste), position.recycles, EMPTY_FOUNDATIONS + home)


@lru_cache(maxsize=1 << 12)
def as_set(cards: bytes) -> int:
    return sum(BIT[card] for card in cards)


@lru_cache(maxsize=1 << 12)
def hidden(pile: bytes) -> int:
    return sum(card >= DOWN for card in pile)


def lower_in_suit(card: int) -> int:
    return SUITS[card % 4] & BIT[card] - 1


def next_home(home: int) -> int:
    """The cards that the foundations would take."""
    return home << 4 & ~home


@cache
def safe_cards(home: int) -> int:
    """Those of `next_home` that it never hurts to send."""
    heights = [(home & suit).bit_count() for suit in SUITS]
    wanted = (4 * (height + 1) + suit for suit, height in enumerate(heights))
    return sum(BIT[card] for card in wanted if card in CARDS and is_safe_at_home(CARDS[card], heights))


def advance(board: Board, play: Play | None, draw: int) -> tuple[Board, list[Play]]:
    """Make a play, if any, then those that are forced. Returns the new board and all the plays made."""
    old_piles, talon, drawn, recycles, home = board
    piles = list(old_piles)
    made = []
    while True:
        if play:
            made.append(play)
            card, source, target, _, recycled = play
            if source == TALON:
                drawn = talon.index(card)
                run, talon = talon[drawn : drawn + 1], talon[:drawn] + talon[drawn + 1 :]
                recycles += recycled
            elif source == HOME:
                run = bytes((card,))
                home ^= BIT[card]
            else:
                pile = piles[source]
                start = pile.index(card)
                run, pile = pile[start:], pile[:start]
                piles[source] = pile
                if pile and pile[-1] >= DOWN:
                    piles[source] = pile[:-1] + bytes((pile[-1] - DOWN,))
                elif pile and target != HOME:  # a run is only ever split to send home the card beneath
                    piles[target] += run
                    play = (pile[-1], source, HOME, 0, 0)
                    continue
            if target == HOME:
                home |= BIT[card]
            else:
                piles[target] += run

        # The same choice, in the same order, as `assists.safe_move`, so that lines hold with it on or off.
        safe = safe_cards(home)
        play = None
        if drawn and safe & BIT[talon[drawn - 1]] and (draw == 1 or drawn == len(talon)):
            play = (talon[drawn - 1], TALON, HOME, 0, 0)
        for pile in piles:
            if pile and safe & BIT[pile[-1]] and (play is None or pile[-1] < play[0]):
                play = (pile[-1], piles.index(pile), HOME, 0, 0)
        if play is None:
            return Board(tuple(piles), talon, drawn, recycles, home), made


def to_moves(play: Play) -> list[Move]:
    card, source, target, turns, _ = play
    sources = (*PILES, Place.WASTE, FOUNDATIONS[card % 4])
    return [TURN] * turns + [Move(sources[source], Place.HOME if target == HOME else PILES[target])]
