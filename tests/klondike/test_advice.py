import msgspec
import pytest
from hypothesis import given, settings

from gesture_solitaire.klondike.advice import Advice, SolutionCache, hint, sensible_move
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import Move
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules, Scoring
from gesture_solitaire.klondike.solver.search import Verdict, solve
from tests.support.games import games, played, wander


def follow(game, advise, auto_home=True):
    """Take hints until there are none. Fails if a position comes round twice."""
    seen = set()
    while move := hint(game, advise(game)):
        assert game.position not in seen
        assert len(seen) < 500
        seen.add(game.position)
        game = game.play(move).settle(auto_home)
    return game


@pytest.mark.parametrize("auto_home", [True, False])
@pytest.mark.parametrize("rules", [Rules(1), Rules(3)])
def test_hints_win_on_one_search(rules, auto_home):
    game, notebook = Game(2, rules), SolutionCache(rules)
    notebook.advise(game)
    assert follow(game, lambda game: notebook.review(game)[0], auto_home).is_won


def test_hints_do_not_loop_when_the_line_is_computed_afresh_each_move():
    notebook = SolutionCache(Rules(3))

    def advise(game):
        notebook.learn(game.position, solve(game.position, game.rules, nodes=400 * (1 + len(game.steps) % 3)))
        return notebook.advise(game)

    assert follow(Game(1, Rules(3)), advise).is_won


@given(games)
@settings(max_examples=20)
def test_hints_without_a_line_come_to_an_end(game):
    assert hint(follow(game, lambda _: Advice()), Advice()) is None


@pytest.mark.parametrize(
    ("position", "move"),
    [
        ("5C | 9C 2D QS ||| 0", None),
        ("5C | 9C 2D 4H ||| 0", "T"),
        ("5C | 4H 2D 9C ||| 0", None),
        ("5C 4H / 5S / KD | ||| 0", None),
        ("5C / 9c 4H / 9d 9h 4D | ||| 0", "31"),
        ("5C 4H / 5S | | | 4C | 0", "12"),
    ],
)
def test_sensible_moves_never_turn_a_dead_stock_or_shuffle(position, move):

    assert sensible_move(Rules(3), Position.parse(position)) == (move and Move.parse(move))


def test_a_lost_game_leads_back_to_the_last_winnable_position():
    rules = Rules(3, Scoring.VEGAS)
    game = played(Game(2, rules), "T " * 26)
    advice = SolutionCache(rules).advise(game)
    assert (advice.verdict, advice.line, advice.thinking) == (Verdict.UNWINNABLE, (), False)
    assert solve(game.position_after(advice.last_winnable), rules).verdict is Verdict.WINNABLE
    assert solve(game.position_after(advice.last_winnable + 1), rules).verdict is not Verdict.WINNABLE


def test_a_search_that_runs_out_never_says_lost():
    assert SolutionCache(Rules()).advise(wander(Game(1), 5, seed=1), nodes=5) == Advice(Verdict.UNKNOWN)


def test_advice_survives_json():
    advice = SolutionCache(Rules()).advise(Game(1))
    assert advice.line
    assert msgspec.json.decode(msgspec.json.encode(advice), type=Advice) == advice
