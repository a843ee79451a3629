import subprocess
import sys
import time
from functools import reduce

import pytest

from gesture_solitaire.klondike.advisor import Advisor
from gesture_solitaire.klondike.dealer import Order
from gesture_solitaire.klondike.difficulty import Difficulty, has_grade
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules, Scoring
from gesture_solitaire.klondike.solver.search import Verdict, solve
from tests.support.games import KINDS, played


@pytest.fixture
def advisor():
    with Advisor() as advisor:
        yield advisor


def considered(advisor, game):
    deadline = time.monotonic() + 120
    while (advice := advisor.advise(game)).thinking:
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return advice


def test_a_known_line_is_reused_while_the_player_follows_it(advisor):
    game = Game(1)
    assert advisor.advise(game).thinking
    line = considered(advisor, game).line
    for count, move in enumerate(line, 1):
        game = game.play(move)
        advice = advisor.advise(game)
        assert (advice.verdict, advice.line, advice.thinking) == (Verdict.WINNABLE, line[count:], False)
    assert game.is_won


def test_only_the_latest_game_is_answered(advisor):
    for deal in range(3, 20):
        advisor.advise(Game(deal, Rules(3)))
    game = played(Game(2, Rules(3, Scoring.VEGAS)), "T " * 26)
    advice = considered(advisor, game)
    assert advice.verdict is Verdict.UNWINNABLE
    assert advisor.advise(game.back_to(advice.last_winnable)).verdict is Verdict.WINNABLE


@pytest.mark.parametrize("rules", KINDS)
def test_a_winnable_deal_comes_with_its_line(advisor, rules):
    game = Game(advisor.winnable_deal(rules), rules).settle()
    assert reduce(Game.play, advisor.advise(game).line, game).is_won


def test_a_deal_like_the_present_one_is_found_ahead(advisor, monkeypatch):
    game, deadline = Game(358, difficulty=Difficulty.EASY), time.monotonic() + 120
    monkeypatch.setattr(Order, "at_once", lambda order: (358, solve(game.position, game.rules)))
    while (deal := advisor.winnable_deal(game.rules, game.difficulty)) == 358:
        assert time.monotonic() < deadline
        advisor.advise(game)
        time.sleep(0.02)
    assert has_grade(deal, game.rules, Difficulty.EASY)


def test_if_its_process_dies_the_advisor_stops_thinking_and_starts_another_at_the_next_move(monkeypatch):
    start, game = subprocess.Popen, Game(1)
    with monkeypatch.context() as patch:
        patch.setattr(subprocess, "Popen", lambda _, **options: start([sys.executable, "-c", ""], **options))
        advisor = Advisor()
        assert considered(advisor, game).verdict is Verdict.UNKNOWN
    with advisor:
        assert considered(advisor, played(game, "T")).verdict is Verdict.WINNABLE


PARENT = """
import subprocess, time
from gesture_solitaire.klondike.advisor import Advisor, Game

start = subprocess.Popen
subprocess.Popen = lambda *args, **options: start(*args, **options | {"stderr": 1})
advisor, game = Advisor(), Game(1)
while advisor.advise(game).thinking:
    time.sleep(0.01)
print("ready", flush=True)
time.sleep(120)
"""


def test_the_solver_process_ends_when_its_parent_is_killed():
    # The child shares the parent's output here, so that output ends only when both have.
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE, text=True) as parent:
        assert parent.stdout.readline() == "ready\n"
        parent.kill()
        assert parent.communicate(timeout=60)[0] == ""
