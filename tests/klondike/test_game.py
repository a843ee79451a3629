from dataclasses import replace

import pytest
from hypothesis import given

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import Move, format_line
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules, Scoring, points_for
from tests.support.games import games, played, won_game


@given(games)
def test_undo_restores_everything_and_redo_reverses_it(game):
    for move in game.legal_moves():
        after = game.play(move).settle()
        back = after.undo()
        assert (back.steps, back.position, back.score(60)) == (game.steps, game.position, game.score(60))
        assert back.redo() == after


@given(games)
def test_undo_and_redo_have_no_limit(game):
    other = game
    while other.can_undo:
        other = other.undo()
    assert other.position == game.start
    while other.can_redo:
        other = other.redo()
    assert other == game


def test_undo_keeps_what_went_home_at_the_deal():
    game = Game(1).settle()
    assert format_line(game.moves) == "6F 7F"
    assert not game.can_undo
    assert game.undo() == game


def test_an_undone_draw_cannot_be_played():
    game = played(Game(1), "T T")
    assert Move.parse("WF") in game.legal_moves()
    assert Move.parse("WF") not in game.undo().legal_moves()


def test_a_new_move_ends_redo():
    assert not played(played(Game(1), "6F").undo(), "7F").can_redo


def test_going_back_and_restarting():
    game = played(Game(1), "6F 7F T")
    assert game.back_to(1).position == played(Game(1), "6F").position
    assert game.back_to(1).redo().redo() == game
    assert game.restart() == Game(1)


def test_a_card_taken_down_is_not_sent_straight_back():
    game = played(Game(1), "6F 7F T T WF W3 53 65 6F 6F T T T WF T T WF T T T WF 3F 4F 75 72 S6")
    assert game.settle() == game


@pytest.mark.parametrize(
    ("draw", "position", "move", "points"),
    [
        (1, "3C ||2H||0", "W1", 5),
        (1, "||AH||0", "WF", 10),
        (1, "9c AH ||||0", "1F", 15),
        (1, "9c 2H / 3C ||||0", "12", 5),
        (1, "9c 3S 2H / 3C ||||0", "12", 0),
        (1, "3C |||2H|0", "H1", -15),
        (1, "||AH||0", "T", -100),
        (3, "||AH||2", "T", 0),
        (3, "||AH||3", "T", -20),
    ],
)
def test_standard_points(draw, position, move, points):
    assert points_for(Rules(draw), Position.parse(position), Move.parse(move)) == points


def test_the_score_never_falls_below_zero():
    game = played(Game(1), "6F" + " T" * 25)
    assert game.score() == 0
    assert played(game, "7F").score() == 15


def test_timed_scoring():
    timed = Rules(3, Scoring.TIMED)
    game = played(Game(1, timed), "6F")
    assert [game.score(seconds) for seconds in (9.9, 10, 500)] == [15, 13, 0]
    points, won = won_game().score(), replace(won_game(), rules=timed)
    assert won.score(30) == points - 6
    assert won.score(100) == points - 20 + 7000


def test_vegas_and_no_scoring():
    assert played(Game(1, Rules(1, Scoring.VEGAS)), "6F 7F").score() == -42
    assert Game(1, Rules(1, Scoring.NONE)).score() is None


@given(games)
def test_no_cycle_of_moves_earns_points(game):
    # The points are bounded by something that only the position decides, so no repetition adds to them.
    for step in game.steps:
        position = step.position
        turned_up = 21 - sum(len(pile.down) for pile in position.piles)
        left_talon = 24 - len(position.stock) - len(position.waste)
        assert step.points <= 10 * sum(position.foundations) + 5 * turned_up + 5 * left_talon


def test_a_decided_game_finishes_itself_at_no_cost():
    won = won_game()
    decided = next(game for game in map(won.back_to, range(len(won.steps))) if game.settle(False).is_won)
    assert not any(pile.down for pile in decided.position.piles)
    finished = decided.settle(auto_home=False)
    assert finished.score() == decided.score() + 10 * (52 - sum(decided.position.foundations))
    assert len(finished.undo().steps) == len(decided.steps) - 1
