"""The moves that scanning offers, in the order in which they are most likely wanted."""

from gesture_solitaire.klondike.assists import moves_king_idly
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import FOUNDATIONS, PILES, TURN, Move, Place
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import may_land, moved_cards
from gesture_solitaire.table.captions import describe_move


def scanned_moves(game: Game) -> tuple[list[Move], list[Move]]:
    """The useful ones, and the rest, which a win now and then needs."""
    position = game.position
    moves = [move for move in game.legal_moves() if move == TURN or not moves_king_idly(position, move)]
    is_turning = game.moves[-1:] == (TURN,)  # the player has passed over the piles' moves once already

    def order(move: Move) -> tuple[int, bool]:
        group = 1 if move == TURN else 0 if move.source is Place.WASTE or not is_turning else 2
        return group, move.target is not Place.HOME

    useful = sorted((move for move in moves if _is_useful(position, move)), key=order)
    return useful, [move for move in moves if move not in useful]


def name_move(game: Game, move: Move) -> str:
    if move == TURN:
        return "Turn the stock" if game.position.stock else "Turn the waste over"
    return f"The {moved_cards(game.position, move)[0].name} {describe_move(game, move)}"


def _is_useful(position: Position, move: Move) -> bool:
    """Taking a card from home is not, nor is splitting a run, unless the card under it can then go home."""
    if move.source not in PILES or move.target is Place.HOME:
        return move.source not in FOUNDATIONS
    left = position.movable(move.source)[: -len(moved_cards(position, move))]
    return not left or may_land(position, left[-1], Place.HOME)
