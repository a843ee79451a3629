from itertools import product

import pytest
from hypothesis import given

from gesture_solitaire.klondike.cards import DECK, Card
from gesture_solitaire.klondike.deals import LAST_DEAL, deal_position
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import TURN, IllegalMoveError, Move, Place, format_line, parse_line
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules, Scoring
from tests.support.games import games, played


def test_deal_one_is_pinned():
    assert str(deal_position(1)) == (
        "QH / 7h TS / 5d 9s 5C / jc kc kh 4C / 9h kd qc ks 3C / 2d 5h ad 2s qd AH / jd 7c 5s 3h 9d js AS | "
        "4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H | | | 0"
    )


@pytest.mark.parametrize("deal", [0, -1, LAST_DEAL + 1])
def test_deal_numbers_have_limits(deal):
    with pytest.raises(ValueError, match=str(deal)):
        deal_position(deal)


@pytest.mark.parametrize(
    ("before", "move", "after"),
    [
        ("2c 9H 8S / TC ||||0", "12", "2C / TC 9H 8S ||||0"),
        ("2c 9H 8S / 9D ||||0", "12", "2c 9H / 9D 8S ||||0"),
        ("2c KH QS ||||0", "17", "2C ////// KH QS ||||0"),
        ("3C 2H |||AH|0", "1F", "3C |||2H|0"),
        ("3C |||2H|0", "H1", "3C 2H |||AH|0"),
        ("3C ||9D 2H||0", "W1", "3C 2H ||9D||0"),
        ("|2C 3C 4C 5C|||0", "T", "|5C|2C 3C 4C||0"),
        ("|5C|2C 3C 4C||0", "T", "||2C 3C 4C 5C||0"),
        ("||2C 3C 4C 5C||0", "T", "|2C 3C 4C 5C|||1"),
    ],
)
def test_moves(before, move, after):
    assert Rules(3).apply(Position.parse(before), Move.parse(move)) == Position.parse(after)


@pytest.mark.parametrize(
    ("position", "move"),
    [
        ("9H / TD ||||0", "12"),
        ("9H / JS ||||0", "12"),
        ("QH ||||0", "12"),
        ("9h 2C / TS ||||0", "12"),
        ("2H 9S |||AH|0", "1F"),
        ("KH ||||0", "11"),
        ("|||AH|0", "HF"),
        ("KH ||||0", "T"),
    ],
)
def test_illegal_moves(position, move):
    with pytest.raises(IllegalMoveError):
        Rules().apply(Position.parse(position), Move.parse(move))


@pytest.mark.parametrize("text", ["", "1", "F1", "T1", "1W", "18", "1FF", "w1"])
def test_malformed_moves(text):
    with pytest.raises(ValueError, match="not a move"):
        Move.parse(text)


@pytest.mark.parametrize("text", ["KH / KH ||||0", "kh ||||0", "1H ||||0", "///////||||0"])
def test_malformed_positions(text):
    with pytest.raises(ValueError, match=r"twice|seven piles|not a card"):
        Position.parse(text)


@pytest.mark.parametrize(("draw", "turns"), [(1, 24), (3, 26)])
def test_vegas_limits_the_passes(draw, turns):
    game = played(Game(1, Rules(draw, Scoring.VEGAS)), "T " * turns)
    assert TURN not in game.legal_moves()
    assert TURN in played(Game(1, Rules(draw)), "T " * turns).legal_moves()


@pytest.mark.parametrize("stock", ["AH", "9C AH", "8C 9C AH"])
def test_the_last_card_shows_at_draw_three(stock):
    position = Rules(3).apply(Position.parse(f"|{stock}|2C 3C 4C||0"), TURN)
    assert position.movable(Place.WASTE) == (Card.parse("AH"),)


@given(games)
def test_there_are_always_52_cards(game):
    for step in game.steps:
        assert sorted(step.position.all_cards()) == list(DECK)


@given(games)
def test_text_forms_round_trip(game):
    assert Position.parse(str(game.position)) == game.position
    assert parse_line(format_line(game.moves)) == game.moves


@given(games)
def test_just_the_legal_moves_can_be_played(game):
    playable = set()
    for move in (Move(*places) for places in product(Place, Place)):
        try:
            game.play(move)
        except IllegalMoveError:
            continue
        playable.add(move)
    assert playable == set(game.legal_moves())
