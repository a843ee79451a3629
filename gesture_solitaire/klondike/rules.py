"""Which moves are legal, what they do, and what they score: as in Windows Solitaire, or in Vegas."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from gesture_solitaire.klondike.cards import KING, Card
from gesture_solitaire.klondike.moves import (
    FOUNDATIONS,
    PILES,
    SOURCES,
    TARGETS,
    TURN,
    IllegalMoveError,
    Move,
    Place,
)
from gesture_solitaire.klondike.position import Pile, Position


class Scoring(StrEnum):
    STANDARD = "standard"
    TIMED = "timed"
    VEGAS = "vegas"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Rules:
    draw: int = 1
    """How many cards a turn of the stock draws: 1 or 3."""
    scoring: Scoring = Scoring.STANDARD

    def __post_init__(self) -> None:
        if self.draw not in (1, 3):
            raise ValueError(f"the draw is 1 or 3, not {self.draw}")

    @property
    def passes(self) -> int | None:
        """How many times the player may go through the stock, or None for no limit."""
        return self.draw if self.scoring is Scoring.VEGAS else None

    def may_turn(self, position: Position) -> bool:
        may_recycle = self.passes is None or position.recycles + 1 < self.passes
        return bool(position.stock or (position.waste and may_recycle))

    def is_legal(self, position: Position, move: Move) -> bool:
        return self.may_turn(position) if move == TURN else bool(moved_cards(position, move))

    def legal_moves(self, position: Position) -> list[Move]:
        moves = [move for source in SOURCES for move in moves_from(position, source)]
        return [*moves, TURN] if self.may_turn(position) else moves

    def apply(self, position: Position, move: Move) -> Position:
        """The position after a move, with any uncovered card turned up."""
        if move == TURN and self.may_turn(position):
            return _turn(position, self.draw)
        if cards := moved_cards(position, move):
            return _put(_take(position, move.source, cards), move.target, cards)
        raise IllegalMoveError(f"{move} is not a legal move in {position}")


def may_land(position: Position, card: Card, target: Place) -> bool:
    if target is Place.HOME:
        return position.foundations[card.suit] + 1 == card.rank
    run = position.movable(target)
    return card.fits_on(run[-1]) if run else card.rank == KING


def moved_cards(position: Position, move: Move) -> tuple[Card, ...]:
    """The cards that a move carries from source to target: none if it is illegal, or a turn."""
    if move.source not in SOURCES or move.target not in TARGETS or move.source == move.target:
        return ()
    run = position.movable(move.source)
    if move.target is Place.HOME:
        run = run[-1:]
    for start, card in enumerate(run):
        if may_land(position, card, move.target):
            return run[start:]
    return ()


@lru_cache(maxsize=32)  # a drag asks the same in every frame
def moves_from(position: Position, source: Place, count: int | None = None) -> list[Move]:
    """The legal moves from a place; with a count, those that carry just that many cards."""
    moves = (Move(source, target) for target in TARGETS)
    return [move for move in moves if (cards := moved_cards(position, move)) and count in (None, len(cards))]


def turns_card_up(position: Position, move: Move) -> bool:
    if move.source not in PILES:
        return False
    pile = position.piles[PILES.index(move.source)]
    return bool(pile.down) and moved_cards(position, move) == pile.up


def points_for(rules: Rules, position: Position, move: Move) -> int:
    """What a move earns in standard scoring. Taking a card back costs more than it earned at home."""
    if move == TURN:
        if position.stock:
            return 0
        if rules.draw == 1:
            return -100
        return -20 if position.recycles >= 3 else 0
    if move.source in FOUNDATIONS:
        return -15
    earned = 5 if turns_card_up(position, move) else 0
    if move.target is Place.HOME:
        return earned + 10
    return 5 if move.source is Place.WASTE else earned


def score(rules: Rules, position: Position, points: int, elapsed_s: float) -> int | None:
    """The score to show, given the standard points earned so far."""
    match rules.scoring:
        case Scoring.STANDARD:
            return points
        case Scoring.TIMED:
            seconds = int(elapsed_s)
            bonus = 700_000 // seconds if position.is_won and seconds > 30 else 0
            return max(0, points - 2 * (seconds // 10)) + bonus
        case Scoring.VEGAS:
            return -52 + 5 * sum(position.foundations)
        case Scoring.NONE:
            return None


def _turn(position: Position, draw: int) -> Position:
    if position.stock:
        drawn = position.stock[-draw:][::-1]
        return replace(position, stock=position.stock[:-draw], waste=position.waste + drawn)
    return replace(position, stock=position.waste[::-1], waste=(), recycles=position.recycles + 1)


def _take(position: Position, source: Place, cards: tuple[Card, ...]) -> Position:
    if source is Place.WASTE:
        return replace(position, waste=position.waste[:-1])
    if source in FOUNDATIONS:
        return _with_foundation(position, cards[0], cards[0].rank - 1)
    down, up = position.piles[PILES.index(source)]
    left = up[: -len(cards)]
    return _with_pile(position, source, Pile(down, left) if left else Pile(down[:-1], down[-1:]))


def _put(position: Position, target: Place, cards: tuple[Card, ...]) -> Position:
    if target is Place.HOME:
        return _with_foundation(position, cards[0], cards[0].rank)
    down, up = position.piles[PILES.index(target)]
    return _with_pile(position, target, Pile(down, up + cards))


def _with_pile(position: Position, place: Place, pile: Pile) -> Position:
    piles = list(position.piles)
    piles[PILES.index(place)] = pile
    return replace(position, piles=tuple(piles))


def _with_foundation(position: Position, card: Card, height: int) -> Position:
    foundations = list(position.foundations)
    foundations[card.suit] = height
    return replace(position, foundations=tuple(foundations))
