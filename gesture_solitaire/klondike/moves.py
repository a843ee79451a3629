"""Places on the table, moves between them, and their notation: "T W3 53 6F S6"."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, Self


class IllegalMoveError(ValueError):
    """The move is well written, but the rules do not allow it in this position."""


class Place(StrEnum):
    STOCK = "T"
    WASTE = "W"
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"
    HOME = "F"
    """As a target only: whichever foundation is the card's own."""
    PILE_1 = "1"
    PILE_2 = "2"
    PILE_3 = "3"
    PILE_4 = "4"
    PILE_5 = "5"
    PILE_6 = "6"
    PILE_7 = "7"


PILES = tuple(Place(digit) for digit in "1234567")
FOUNDATIONS = (Place.CLUBS, Place.DIAMONDS, Place.HEARTS, Place.SPADES)
"""Indexed by `Suit`."""
SOURCES = (*PILES, Place.WASTE, *FOUNDATIONS)
TARGETS = (Place.HOME, *PILES)


class Move(NamedTuple):
    """Between piles, the run that fits is the one that moves, so no count is needed."""

    source: Place
    target: Place

    @classmethod
    def parse(cls, text: str) -> Self:
        if text == Place.STOCK:
            return cls(Place.STOCK, Place.WASTE)
        if len(text) != 2 or text[0] not in SOURCES or text[1] not in TARGETS:
            raise ValueError(f"{text!r} is not a move")
        return cls(Place(text[0]), Place(text[1]))

    def __str__(self) -> str:
        return Place.STOCK.value if self == TURN else self.source + self.target


TURN = Move(Place.STOCK, Place.WASTE)
"""Draws from the stock, or turns the waste over when the stock is empty."""


def parse_line(text: str) -> tuple[Move, ...]:
    return tuple(Move.parse(word) for word in text.split())


def format_line(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
