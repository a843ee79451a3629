import pytest

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import TURN, Place
from gesture_solitaire.table.effects import DealWanted
from tests.table.sitter import Sitter, advice_for

POSITION = "2c 9H 8S / 3c TS / 4c 9D / 5c 3H / 6c AS | 2D 3D | 7H | 2H | 0"


@pytest.mark.parametrize(
    ("keys", "made"),
    [
        ("d", "T"),
        ("space space", "T"),
        ("1 2", "12"),
        ("1 3", "13"),
        ("1 4", ""),
        ("w 1", "W1"),
        ("5 f", "5F"),
        ("4 4", "4F"),
        ("1 escape 2 escape", ""),
        ("down down return", "13"),
        ("down down up space right space", "12"),
        ("down down space right space", ""),
        ("down down left left left space up space", "5F"),
        ("down right return", "W1"),
    ],
)
def test_keys_make_moves(keys, made):
    sitter = Sitter(POSITION)
    sitter.keys(*keys.split())
    assert (sitter.made, sitter.table.carry) == (made, None)


@pytest.mark.parametrize("left_handed", [False, True])
def test_the_arrows_reach_every_place(left_handed):
    sitter, reached = Sitter(POSITION, left_handed=left_handed), set()
    for key in ["right"] * 7 + ["down"] + ["left"] * 7:
        sitter.keys(key)
        reached.add(sitter.table.marked.place)
    assert reached == set(Place) - {Place.HOME}


def test_a_whole_game_is_won_by_typing_its_notation():
    sitter = Sitter(Game(1))
    for move in advice_for(sitter.table.game).line:
        if not sitter.table.game.is_won:
            sitter.keys(*("d" if move == TURN else str(move).lower()))
    assert sitter.table.game.is_won
    assert sitter.table.view.caption is None


@pytest.mark.parametrize(
    ("position", "keys", "reason"),
    [
        (POSITION, "1 4", "It cannot go there"),
        ("2c KS / KH | | | | 0", "d", "The stock is used up"),
    ],
)
def test_a_refusal_is_seen_as_well_as_heard(position, keys, reason):
    sitter = Sitter(position)
    sitter.keys(*keys.split())
    assert sitter.table.view.caption.text == reason


def test_panels_work_by_keys():
    sitter = Sitter()
    sitter.keys("escape", "tab", "tab", "right", "return")
    assert sitter.page == "Settings"
    sitter.keys("escape", "escape", "n", "return")
    assert isinstance(sitter.effects[-1], DealWanted)
