from functools import reduce

import pytest

from gesture_solitaire.klondike.assists import safe_move
from gesture_solitaire.klondike.deals import deal_position
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import FOUNDATIONS, TURN
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules, Scoring
from gesture_solitaire.klondike.solver import search
from gesture_solitaire.klondike.solver.search import Verdict, solve
from tests.support.endgames import can_be_won, endgame
from tests.support.games import KINDS, wander


def wins(position, rules, line):
    return reduce(rules.apply, line, position).is_won


@pytest.fixture(params=["short line first", "long search only"])
def either_search(request, monkeypatch):
    """Small positions never reach the long search by themselves."""
    if request.param == "long search only":
        monkeypatch.setattr(search, "SHORT_LINE_NODES", 0)


@pytest.mark.parametrize("rules", KINDS)
@pytest.mark.usefixtures("either_search")
def test_lines_win_within_the_passes_allowed_and_agree_with_automatic_moves(rules):
    found = 0
    for deal in (1, 2, 3, 5, 6, 7, 28, 52, 80):  # the last three can be won in one pass
        game = wander(Game(deal, rules), moves=deal % 4 * 3, seed=deal)
        solution = solve(game.position, rules, nodes=2500)
        assert wins(game.position, rules, solution.line) == (solution.verdict is Verdict.WINNABLE)
        found += bool(solution.line)
        for move in solution.line:
            assert safe_move(rules, game.position) in (None, move)
            game = game.play(move)
    assert found


@pytest.mark.parametrize("rules", KINDS)
@pytest.mark.usefixtures("either_search")
def test_verdicts_agree_with_an_unpruned_search(rules):
    proofs = 0
    for position in map(endgame, range(40)):
        solution = solve(position, rules)
        if solution.verdict is Verdict.UNWINNABLE:
            answer = can_be_won(position, rules, limit=200)
            assert not answer, position
            proofs += answer is False
        else:
            assert wins(position, rules, solution.line)
    assert proofs


@pytest.mark.usefixtures("either_search")
def test_a_win_that_needs_a_card_back_from_home():
    position = Position.parse("kd KC / qd TH / qc 9c tc jh JC | | KS QH KH QS | 8C JD 9H JS | 0")
    rules = Rules(3, Scoring.VEGAS)
    line = solve(position, rules).line
    assert wins(position, rules, line)
    assert any(move.source in FOUNDATIONS for move in line)


def test_passes_decide_the_verdict():
    position = Position.parse("|| KH KC KS QC QS JC JS TC TS 9C 9S QH TH JH | 8C KD 9H 8S | 0")
    assert solve(position, Rules(1)).verdict is Verdict.WINNABLE
    assert solve(position, Rules(1, Scoring.VEGAS)).verdict is Verdict.UNWINNABLE


def test_cards_that_block_each_other_need_no_search():
    solution = solve(Position.parse("qc qs th JH / KH / KC / KS || QH | JC KD 9H JS | 0"), Rules())
    assert (solution.verdict, solution.nodes) == (Verdict.UNWINNABLE, 0)


def test_a_deal_whose_win_lies_behind_many_tempting_dead_ends():
    position = Position.parse(
        "KD / js 5H / 7s qc 3D / 4h ah th AC / jh 4c 9c 2h 6C / 2s 6h 4s ad 7c 9D / jc 4d 9h 6s tc td 2C"
        " | 8S 3S 8C 5C QD AS 6D QH 2D KH JD KS 8D 5S 7D 3H TS QS 7H 8H 5D 9S 3C KC | | | 0"
    )
    assert wins(position, Rules(), solve(position, Rules(), nodes=60_000).line)


def test_a_search_cut_short_says_unknown():
    assert solve(deal_position(1), Rules(), nodes=10).verdict is Verdict.UNKNOWN
    assert solve(deal_position(1), Rules(), give_up=lambda: True).verdict is Verdict.UNKNOWN


def test_a_node_budget_gives_the_same_short_line_every_time():
    first, second = (solve(deal_position(1), Rules(3), nodes=5000) for _ in range(2))
    assert first == second
    assert 52 < len(first.line) < 125
    assert first.line.count(TURN) < 40
