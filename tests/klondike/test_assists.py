import pytest

from gesture_solitaire.klondike.assists import best_move, finishing_moves, safe_move
from gesture_solitaire.klondike.moves import Move, Place, format_line
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules, Scoring


@pytest.mark.parametrize(
    ("draw", "position", "move"),
    [
        (1, "2H |||AH|0", "1F"),
        (1, "5H |||4H 3C 3S 2D|0", "1F"),
        (1, "5H |||4H 3C 2S 2D|0", None),
        (1, "5H |||4H 4C 4S AD|0", None),
        (1, "|9C|AH||0", "WF"),
        (3, "|9C|AH||0", None),
        (3, "||9C AH||0", "WF"),
    ],
)
def test_safe_moves(draw, position, move):
    assert safe_move(Rules(draw), Position.parse(position)) == (move and Move.parse(move))


@pytest.mark.parametrize(
    ("rules", "position", "line"),
    [
        (Rules(), "KS QH / KH |||KC KD JH QS|0", "1F 2F 1F"),
        (Rules(), "qh KS / KH |||KC KD JH QS|0", ""),
        (Rules(), "||QH KH|KC KD JH KS|0", "T T WF T WF"),
        (Rules(3), "||QH KH|KC KD JH KS|0", ""),
        (Rules(1, Scoring.VEGAS), "||QH KH|KC KD JH KS|0", ""),
    ],
)
def test_finishing_moves(rules, position, line):
    assert format_line(finishing_moves(rules, Position.parse(position))) == line


@pytest.mark.parametrize(
    ("position", "source", "count", "move"),
    [
        ("2H / 3C |||AH|0", "1", 1, "1F"),
        ("3S / 2H / 3C ||||0", "2", 1, "23"),
        ("3S / / 3C 2H ||||0", "3", 1, "31"),
        ("3C 2H / 4D |||AH|0", "1", 2, "12"),
        ("2c KH ||||0", "1", 1, "12"),
        ("KH ||||0", "1", 1, None),
        ("9C |||KH|0", "H", 1, "H2"),
    ],
)
def test_best_move(position, source, count, move):
    assert best_move(Position.parse(position), Place(source), count) == (move and Move.parse(move))
