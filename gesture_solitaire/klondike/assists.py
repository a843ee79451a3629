"""Moves that the game can choose for the player."""

from collections.abc import Sequence

from gesture_solitaire.klondike.cards import Card, Suit
from gesture_solitaire.klondike.moves import FOUNDATIONS, PILES, TURN, Move, Place
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules, may_land, moved_cards, moves_from


def is_safe_at_home(card: Card, foundations: Sequence[int]) -> bool:
    """Whether any card that could lie on this one, and any card on that, can go home instead.

    Blake and Gent (arXiv 1906.12314) prove this safe even where cards may come back from home.
    """
    return card.rank <= 2 or all(
        card.rank <= foundations[suit] + (3 if suit.is_red == card.is_red else 2) for suit in Suit
    )


def safe_move(rules: Rules, position: Position) -> Move | None:
    """A move home that cannot turn a winnable game into a lost one."""
    # At draw 3, a card taken from the waste regroups the cards behind it, so not even an ace is safe.
    with_waste = rules.draw == 1 or not position.stock
    for card, move in _moves_home(position, with_waste):
        if is_safe_at_home(card, position.foundations):
            return move
    return None


def finishing_moves(rules: Rules, position: Position) -> list[Move]:
    """The moves that end a decided game, or none if it is not decided.

    A game is decided when no pile hides a card, and turning the stock and sending cards home wins it.
    """
    if any(pile.down for pile in position.piles):
        return []
    moves = []
    idle_recycles = 0
    while not position.is_won:
        if choices := _moves_home(position, with_waste=True):
            move, idle_recycles = choices[0][1], 0
        else:
            move = TURN
            idle_recycles += not position.stock
            if idle_recycles > 1 or not rules.may_turn(position):
                return []
        moves.append(move)
        position = rules.apply(position, move)
    return moves


def best_move(position: Position, source: Place, count: int = 1) -> Move | None:
    """Where the top `count` cards of a place should go when the player does not say.

    Home comes first, then the next pile to the right, so that asking again tries each place in turn.
    """
    moves = [move for move in moves_from(position, source, count) if not moves_king_idly(position, move)]
    return min(moves, key=lambda move: (move.target is not Place.HOME, move.target < source), default=None)


def moves_king_idly(position: Position, move: Move) -> bool:
    """Whether a move carries a whole pile from one empty place to another."""
    if move.source in FOUNDATIONS or move.source is Place.WASTE or move.target not in PILES:
        return False
    return not position.cards(move.target) and moved_cards(position, move) == position.cards(move.source)


def _moves_home(position: Position, with_waste: bool) -> list[tuple[Card, Move]]:
    """Lowest card first."""
    sources = (*PILES, Place.WASTE) if with_waste else PILES
    return sorted(
        (card, Move(source, Place.HOME))
        for source in sources
        for card in position.movable(source)[-1:]
        if may_land(position, card, Place.HOME)
    )
