"""The move to suggest."""

from gesture_solitaire.klondike.advice import Advice
from gesture_solitaire.klondike.assists import moves_king_idly, safe_move
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import FOUNDATIONS, TURN, Move, Place
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules, may_land, moved_cards, moves_from, turns_card_up


def hint(game: Game, advice: Advice) -> Move | None:
    """The next move of the winning line, or else a sensible one.

    None means that no move makes plain progress. Only the verdict can say that the game is lost.
    """
    if advice.line and game.rules.is_legal(game.position, advice.line[0]):
        return advice.line[0]
    return sensible_move(game.rules, game.position)


def sensible_move(rules: Rules, position: Position) -> Move | None:
    """Chosen without a look at the face-down piles. Each is a step that no later one takes back."""
    if move := safe_move(rules, position):
        return move
    merits = {move: _merit(position, move) for move in rules.legal_moves(position) if move != TURN}
    if any(merits.values()):
        return max(merits, key=merits.__getitem__)
    return TURN if _turning_helps(rules, position) else None


def _merit(position: Position, move: Move) -> int:
    if move.source in FOUNDATIONS or moves_king_idly(position, move):
        return 0
    left = position.cards(move.source)[: -len(moved_cards(position, move))]
    if turns_card_up(position, move):
        return 4 + len(left)
    if move.target is Place.HOME:
        return 4
    if move.source is Place.WASTE:
        return 3
    if not left:
        return 2
    return 1 if may_land(position, left[-1], Place.HOME) else 0


def _turning_helps(rules: Rules, position: Position) -> bool:
    """Whether this pass or the next brings up a card that can be played."""
    last_pass = position.recycles + 1
    while rules.may_turn(position) and position.recycles <= last_pass:
        position = rules.apply(position, TURN)
        if moves_from(position, Place.WASTE):
            return True
    return False
