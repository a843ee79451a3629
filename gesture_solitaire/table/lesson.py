"""The first game's lesson: one real move, made in three steps. It never stands in the way of another."""

from enum import IntEnum

from gesture_solitaire.klondike.moves import FOUNDATIONS, TURN, Move, Place
from gesture_solitaire.klondike.rules import moved_cards
from gesture_solitaire.table.board import Board
from gesture_solitaire.table.captions import describe_move
from gesture_solitaire.table.counsel import Counsel
from gesture_solitaire.table.fans import Spot
from gesture_solitaire.table.geometry import Box
from gesture_solitaire.table.widgets import Button, Command, Label, Panel, Tone

FAREWELL = "That's it! A quick squeeze sends a card to its best place."
FAREWELL_DWELLING = "That's it! Keep still on a button to press it."


class Stage(IntEnum):
    POINT = 1
    GRAB = 2
    DROP = 3


def lesson_move(board: Board, counsel: Counsel) -> Move:
    """The winning line's next move if one is known, so that the lesson does not spoil the game."""
    moves = (*counsel.advice.line[:1], *board.match.game.legal_moves(), TURN)
    return next(move for move in moves if move.source not in FOUNDATIONS)


def lesson_panel(board: Board, move: Move) -> Panel:
    stage, words = _instruction(board, move)
    unit, area = board.layout.card_px, board.layout.board
    box = Box(area.centre[0] - 3.6 * unit, area.bottom - 1.2 * unit, 7.2 * unit, 1.04 * unit)

    def part(left: float, top: float, width: float, height: float) -> Box:
        return Box(box.x + left * unit, box.y + top * unit, width * unit, height * unit)

    heading = f"Step {stage} of {len(Stage)}: {stage.name.lower()}"
    labels = (
        Label(heading, part(0.25, 0.16, 5.3, 0.28), round(0.16 * unit), Tone.ACCENT, align=0),
        Label(words, part(0.25, 0.46, 5.3, 0.38), round(0.23 * unit), align=0),
    )
    return Panel(box, labels, (Button("Skip", Command.SKIP_LESSON, box=part(5.75, 0.14, 1.3, 0.76)),))


def _instruction(board: Board, move: Move) -> tuple[Stage, str]:
    game, dwell = board.match.game, board.match.settings.dwell
    grab = "Keep still" if dwell else "Make a fist"
    if carry := board.carry:
        drop = "keep still" if dwell else "open your hand"
        if carry.move:
            return Stage.DROP, f"Now {drop} to drop it"
        if carry.source == Spot(move.source, len(moved_cards(game.position, move))):
            return Stage.DROP, f"Carry it {describe_move(game, move).replace('on the', 'to the')}"
        return Stage.DROP, f"Carry it to a lit place, or {drop}"
    if move == TURN:
        if board.marked == Spot(Place.STOCK):
            return Stage.GRAB, f"{grab} to turn the stock"
        return Stage.POINT, "Move your open hand to the stock"
    cards = moved_cards(game.position, move)
    if board.marked == Spot(move.source, len(cards)):
        return Stage.GRAB, f"{grab} to pick it up"
    return Stage.POINT, f"Move your open hand to the {cards[0].name}"
