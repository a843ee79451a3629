"""Playing cards, written as rank then suit: AC, 7H, TD, KS."""

from enum import IntEnum
from typing import NamedTuple, Self

ACE, KING = 1, 13
RANK_LETTERS = "A23456789TJQK"
RANK_NAMES = ("Ace", *"23456789", "10", "Jack", "Queen", "King")
SUIT_LETTERS = "CDHS"


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


class Card(NamedTuple):
    rank: int
    """1 for an ace to 13 for a king."""
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> Self:
        if len(text) != 2 or text[0] not in RANK_LETTERS or text[1] not in SUIT_LETTERS:
            raise ValueError(f"{text!r} is not a card")
        return cls(RANK_LETTERS.index(text[0]) + 1, Suit(SUIT_LETTERS.index(text[1])))

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit]

    @property
    def name(self) -> str:
        """Such as "Queen of hearts"."""
        return f"{RANK_NAMES[self.rank - 1]} of {self.suit.name.lower()}"

    @property
    def is_red(self) -> bool:
        return self.suit.is_red

    def fits_on(self, other: Card) -> bool:
        """Piles are built downwards in alternating colours."""
        return self.rank + 1 == other.rank and self.is_red != other.is_red


DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in Suit)
