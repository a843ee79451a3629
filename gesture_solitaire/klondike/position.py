"""Where every card lies."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from gesture_solitaire.klondike.cards import ACE, KING, Card, Suit
from gesture_solitaire.klondike.moves import FOUNDATIONS, PILES, Place


class Pile(NamedTuple):
    down: tuple[Card, ...] = ()
    """The face-down cards."""
    up: tuple[Card, ...] = ()
    """The face-up run that lies on them."""


@dataclass(frozen=True, slots=True)
class Position:
    """In every tuple of cards, the last is on top.

    The text form is `piles | stock | waste | foundations | recycles`. Piles are parted by `/`, with
    face-down cards in lower case; the stock is in drawing order; a foundation is given by its top card:

        KS / qh KD / / / / / | KH | QD | KC JD JH QS | 0
    """

    piles: tuple[Pile, ...]
    stock: tuple[Card, ...] = ()
    waste: tuple[Card, ...] = ()
    foundations: tuple[int, ...] = (0, 0, 0, 0)
    """How many cards of each `Suit` are home."""
    recycles: int = 0
    """How many times the waste has been turned over."""

    @property
    def is_won(self) -> bool:
        return self.foundations == (KING,) * len(Suit)

    def cards(self, place: Place) -> tuple[Card, ...]:
        """Every card at a place, face-down ones included."""
        if place in PILES:
            pile = self.piles[PILES.index(place)]
            return pile.down + pile.up
        if place in FOUNDATIONS:
            suit = Suit(FOUNDATIONS.index(place))
            return tuple(Card(rank, suit) for rank in range(ACE, self.foundations[suit] + 1))
        return {Place.STOCK: self.stock, Place.WASTE: self.waste}[place]

    def movable(self, place: Place) -> tuple[Card, ...]:
        """The cards that may be picked up there: a pile's face-up run, or else the top card."""
        if place in PILES:
            return self.piles[PILES.index(place)].up
        return () if place is Place.STOCK else self.cards(place)[-1:]

    def __str__(self) -> str:
        piles = " / ".join(f"{_write(pile.down).lower()} {_write(pile.up)}" for pile in self.piles)
        tops = tuple(card for place in FOUNDATIONS for card in self.movable(place))
        text = (
            f"{piles} | {_write(self.stock[::-1])} | {_write(self.waste)} | {_write(tops)} | {self.recycles}"
        )
        return " ".join(text.split())

    @classmethod
    def parse(cls, text: str) -> Self:
        """Empty piles may be left off the end. So may cards, which keeps examples short."""
        piles_text, stock, waste, tops, recycles = text.split("|")
        piles = [
            Pile(
                _read(" ".join(word.upper() for word in words if word.islower())),
                _read(" ".join(word for word in words if not word.islower())),
            )
            for words in map(str.split, piles_text.split("/"))
        ]
        if len(piles) > len(PILES) or any(pile.down and not pile.up for pile in piles):
            raise ValueError(f"{piles_text!r} is not seven piles, each topped by a face-up card")
        piles += [Pile()] * (len(PILES) - len(piles))
        home = {card.suit: card.rank for card in _read(tops)}
        foundations = tuple(home.get(suit, 0) for suit in Suit)
        position = cls(tuple(piles), _read(stock)[::-1], _read(waste), foundations, int(recycles))
        if len(set(position.all_cards())) != len(position.all_cards()):
            raise ValueError(f"{text!r} holds a card twice")
        return position

    def all_cards(self) -> list[Card]:
        return [card for place in Place if place is not Place.HOME for card in self.cards(place)]


def _write(cards: tuple[Card, ...]) -> str:
    return " ".join(map(str, cards))


def _read(text: str) -> tuple[Card, ...]:
    return tuple(Card.parse(word) for word in text.split())
