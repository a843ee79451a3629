"""Boards in outline, as one integer each, so that numpy can play thousands of them at a time.

An outline says how much is left of each pile as dealt, what is in the talon and what is home. It does not
say how the other cards lie. They can differ only in which of two twins, such as the red sevens, carries a
run, and a run can cross between twins at will. So counting twins tells which moves there are.

A step either makes progress, by taking one card from the talon or from a dealt pile, or is a shuttle
between the piles and home.
"""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property, reduce
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gesture_solitaire.klondike.cards import KING, Suit
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.klondike.solver.board import BIT, CARDS, DOWN, SUITS, Board, as_set, hidden
from gesture_solitaire.klondike.solver.estimate import burden
from gesture_solitaire.klondike.solver.plays import KINGS, reach

type Ints = NDArray[np.int64]

MOST_TALON, MOST_PILE_STATES = 24, 1 << 16
RECYCLES_AT, HOME_AT, TALON_AT, PILES_AT = 5, 7, 23, 47
"""Where each field of an outline begins. The lowest is the number of cards drawn."""
CLUBS = SUITS[Suit.CLUBS]
BLACK, RED = 0b1001, 0b0110
ALL_KINGS = sum(BIT[king] for king in KINGS)
UNREACHED = 99


class Steps(NamedTuple):
    rows: Ints
    """Which of the outlines each step starts from."""
    cards: Ints
    to_home: bool
    after: Ints


class PackedDeal:
    """The tables that turn outlines back into sets of cards, for the play from one board."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.rules = rules
        self.is_free = rules.draw == 1 and rules.passes is None
        """Every talon card is in reach for ever."""
        self.cards = as_set(bytes(card % DOWN for card in b"".join(board.piles) + board.talon)) | board.home
        self.slots, self.strides = np.zeros((2, DOWN), np.int64)
        """For each card, its bit among the talon's, or what its leaving takes from the piles' field."""
        self.slots[list(board.talon)] = 1 << np.arange(len(board.talon))
        self.talon_halves = [
            _sums([0, BIT[card]] for card in half) for half in (board.talon[:12], board.talon[12:])
        ]
        piles = [_stages_of(pile) for pile in board.piles]
        self.dealt = _sums([as_set(bytes(card % DOWN for card in left)) for left in pile] for pile in piles)
        self.bases = _sums([BIT[left[-1]] if left else 0 for left in pile] for pile in piles)
        """The face-up cards that lie where they were dealt."""
        self.burdens = _sums([round(10 * burden(left)) for left in pile] for pile in piles)
        stride = 1
        for pile in piles:
            self.strides[[left[-1] for left in pile[1:]]] = stride
            stride *= len(pile)
        self.steps_to_win = len(board.talon) + sum(len(pile) - 1 for pile in piles)
        """Of progress. After the last, every card can go home."""
        home = sum((board.home & cards).bit_count() << 4 * suit for suit, cards in enumerate(SUITS))
        talon = (1 << len(board.talon)) - 1
        fields = (stride - 1) << PILES_AT | talon << TALON_AT | home << HOME_AT
        recycles = board.recycles if rules.passes else 0
        drawn = self.as_drawn(np.array([board.drawn]), np.array([len(board.talon)]))
        self.start: Ints = fields | recycles << RECYCLES_AT | drawn

    @staticmethod
    def can_hold(board: Board) -> bool:
        """Any board that comes of a real deal fits."""
        states = np.prod([len(_stages_of(pile)) for pile in board.piles])
        is_whole = sum(map(len, board.piles)) + len(board.talon) + (board.home >> 4).bit_count() == len(CARDS)
        return is_whole and len(board.talon) <= MOST_TALON and bool(states <= MOST_PILE_STATES)

    def as_drawn(self, drawn: Ints, size: Ints) -> Ints:
        """Zero wherever turning alone could have led from the start of the talon."""
        if self.rules.passes:
            return drawn
        return np.where((drawn % self.rules.draw == 0) | (drawn == size), 0, drawn)


class Outlines:
    """Some outlines of one deal, and the steps from them. None that is left out is ever needed to win."""

    def __init__(self, deal: PackedDeal, keys: Ints) -> None:
        self._deal, self._keys = deal, keys
        piles, heights = keys >> PILES_AT, keys >> HOME_AT & 0xFFFF
        self._slots = slots = keys >> TALON_AT & (1 << MOST_TALON) - 1
        self._talon = deal.talon_halves[0][slots & 0xFFF] | deal.talon_halves[1][slots >> 12]
        self._home, self._ready, self._safe, self._returnable = (table[heights] for table in _home_tables())
        self._bases = bases = deal.bases[piles]
        self._laid = laid = deal.cards & ~(deal.dealt[piles] | self._talon | self._home) & ~0b1111

        # A rank and colour has a card on top of a pile if more of its cards are face up than lie on them.
        (black, red), (laid_black, laid_red) = _counts(laid | bases), _counts(laid)
        black, red = _any(black - (laid_red << 4)), _any(red - (laid_black << 4))
        self._tops = (black * BLACK | red * RED) & (laid | bases)
        has_space = np.bitwise_count(bases | laid & ALL_KINGS) < 7
        self._landing = (black * RED | red * BLACK) >> 4 | has_space * ALL_KINGS

    def shuttles(self) -> Iterator[Steps]:
        allowed = self._allowed
        rows, cards = _each(self._tops & self._laid & self._ready & allowed)
        yield Steps(rows, cards, True, self._keys[rows] + _one_home(cards))
        rows, cards = _each(self._returnable & self._landing & self._useful * (allowed < 0))
        yield Steps(rows, cards, False, self._keys[rows] - _one_home(cards))

    def progress(self) -> Iterator[Steps]:
        allowed, keys = self._allowed, self._keys
        may_land = self._landing * (allowed < 0)
        for to_home, movable in ((True, self._tops & self._ready & allowed), (False, may_land)):
            rows, cards = _each(self._bases & movable)
            after = keys[rows] - (self._deal.strides[cards] << PILES_AT)
            yield Steps(rows, cards, to_home, after + _one_home(cards) if to_home else after)
        for to_home, movable in ((True, self._ready & allowed), (False, may_land & self._useful)):
            rows, cards = _each(self._talon & movable)
            index, turns, recycled = self._reach(rows, cards)
            kept = np.flatnonzero(turns <= self._safe_in_talon[1][rows])
            rows, cards, index, recycled = rows[kept], cards[kept], index[kept], recycled[kept]
            after = (keys[rows] & ~0b11111) - (self._deal.slots[cards] << TALON_AT)
            after += self._deal.as_drawn(index, self._size[rows] - 1) + (recycled << RECYCLES_AT)
            yield Steps(rows, cards, to_home, after + _one_home(cards) if to_home else after)

    @cached_property
    def _size(self) -> Ints:
        return np.bitwise_count(self._slots).astype(np.int64)

    @cached_property
    def _allowed(self) -> Ints:
        """The lowest card that would go home by itself, or with none, every card."""
        forced = self._tops & self._safe | self._safe_in_talon[0]
        return np.where(forced, forced & -forced, -1)

    @cached_property
    def _safe_in_talon(self) -> tuple[Ints, Ints]:
        """The safe cards that it costs nothing to take, and the turns until one leaves by itself."""
        rules, safe = self._deal.rules, self._talon & self._safe
        most_turns = np.full(len(safe), UNREACHED - 1)
        if self._deal.is_free:
            return safe, most_turns
        rows, cards = _each(safe)
        index, turns, _ = self._reach(rows, cards)
        leaves = (index == self._size[rows] - 1) | (rules.draw == 1)
        np.minimum.at(most_turns, rows[leaves], turns[leaves])
        is_costless = leaves & ((turns == 0) if rules.passes else (self._keys[rows] & 0b11111 == 0))
        costless = np.zeros_like(safe)
        costless[rows[is_costless]] = 1 << cards[is_costless]
        return costless, most_turns

    @cached_property
    def _useful(self) -> Ints | int:
        """With every talon card in reach, none need be laid until it is a link to one that must move."""
        if not self._deal.is_free:
            return -1
        spare = self._talon | self._home
        black, red = _counts(self._ready & (self._laid | self._bases) & ~self._tops)
        wanted = _parents(self._bases) | _any(black) * BLACK | _any(red) * RED
        useful: Ints = np.zeros_like(spare)
        while (fresh := wanted & spare & ~useful).any():
            useful |= fresh
            wanted = _parents(fresh) | fresh << 4 & self._home  # a card at home must first be uncovered
        return useful

    def _reach(self, rows: Ints, cards: Ints) -> tuple[Ints, Ints, Ints]:
        """Each talon card's index, and the turns and recycles that bring it up."""
        index = np.bitwise_count(self._slots[rows] & self._deal.slots[cards] - 1).astype(np.int64)
        entry = _reach_table(self._deal.rules)[(self._size[rows] << 7 | self._keys[rows] & 0x7F) << 5 | index]
        return index, entry >> 1, (entry & 1).astype(np.int64)


def _stages_of(pile: bytes) -> list[bytes]:
    """What may be left of a pile as dealt, least first. A king on the table is as good as laid there."""
    dealt = pile[: hidden(pile) + 1]
    stages = [dealt[:index] + bytes([card % DOWN]) for index, card in enumerate(dealt)]
    return [b"", *(left for left in stages if left[0] not in KINGS)]


def _sums(choices: Iterable[list[int]]) -> Ints:
    """Every sum of one number from each list. The first list changes fastest."""
    sums = np.zeros(1, np.int64)
    for numbers in choices:
        sums = np.add.outer(numbers, sums).ravel()
    return sums


def _counts(cards: Ints) -> tuple[Ints, Ints]:
    """How many black cards, and how many red, in four bits for each rank."""
    return (cards & CLUBS) + (cards >> 3 & CLUBS), (cards >> 1 & CLUBS) + (cards >> 2 & CLUBS)


def _any(counts: Ints) -> Ints:
    ones: Ints = (counts | counts >> 1) & CLUBS
    return ones


def _parents(cards: Ints) -> Ints:
    black, red = _counts(cards)
    parents: Ints = (_any(black) * RED | _any(red) * BLACK) << 4
    return parents


def _one_home(cards: Ints) -> Ints:
    height: Ints = 1 << HOME_AT + 4 * (cards & 3)
    return height


def _each(sets: Ints) -> tuple[Ints, Ints]:
    """A row and a card for every card of every set."""
    rows = np.flatnonzero(sets)
    sets, all_rows, lowest = sets[rows], [], []
    while True:
        all_rows.append(rows)
        lowest.append(sets & -sets)
        sets = sets ^ lowest[-1]
        if not len(left := np.flatnonzero(sets)):
            return np.concatenate(all_rows), np.bitwise_count(np.concatenate(lowest) - 1).astype(np.int64)
        rows, sets = rows[left], sets[left]


@cache
def _home_tables() -> tuple[Ints, Ints, Ints, Ints]:
    """By the foundations' heights: the cards home, the next ones, the safe, and those worth taking back."""
    heights = np.minimum(np.arange(1 << 16) >> 4 * np.arange(4)[:, None] & 15, KING)
    home, ready, safe, returnable = np.zeros((4, 1 << 16), np.int64)
    for suit, height in zip(Suit, heights, strict=True):
        # The highest rank that `is_safe_at_home` allows.
        limits = (heights[other] + 2 + (other.is_red == suit.is_red) for other in Suit)
        highest, top = reduce(np.minimum, limits), 1 << 4 * height + suit
        home |= SUITS[suit] & 2 * top - 1
        ready |= top << 4
        safe |= (top << 4) * (height < highest)
        returnable |= top * (height > highest)
    return home, ready, safe, returnable


@cache
def _reach_table(rules: Rules) -> Ints:
    """By talon size, recycles, cards drawn and a card's index: twice the turns, plus any recycle."""
    table = np.full((MOST_TALON + 1, 4, 32, 32), 2 * UNREACHED, np.int64)
    for size, recycles in product(range(MOST_TALON + 1), range(rules.passes or 1)):
        may_recycle = rules.passes is None or recycles + 1 < rules.passes
        for drawn in range(size + 1):
            for index, turns, recycled in reach(size, drawn, rules.draw, may_recycle):
                table[size, recycles, drawn, index] = 2 * turns + (recycled and rules.passes is not None)
    return table.ravel()
