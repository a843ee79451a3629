"""Standard and timed scoring as in Windows Solitaire, and Vegas scoring."""

from gesture_solitaire.klondike.moves import FOUNDATIONS, TURN, Move, Place
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules, Scoring, turns_card_up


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
