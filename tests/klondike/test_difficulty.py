from dataclasses import replace
from datetime import date, timedelta
from itertools import islice
from random import Random

import pytest

from gesture_solitaire.klondike import dealer
from gesture_solitaire.klondike.dealer import KINDS
from gesture_solitaire.klondike.deals import deal_position
from gesture_solitaire.klondike.difficulty import WINS, Difficulty, choose, daily_deal, has_grade, wins_blind
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.klondike.solver.board import pack
from gesture_solitaire.klondike.solver.search import Verdict, solve


def test_the_daily_deals_never_change():
    days = [date(2027, 1, 1) + timedelta(37 * step) for step in range(10)]
    assert [daily_deal(day) for day in days] == [
        1062136018,
        2134576015,
        840606831,
        1376260549,
        1248031830,
        678967511,
        732558626,
        2079259020,
        553017566,
        973901785,
    ]


@pytest.mark.parametrize("draw", [1, 3])
def test_a_daily_deal_can_be_won_at_either_draw(draw):
    for day in range(1, 4):
        assert solve(deal_position(daily_deal(date(2027, 2, day))), Rules(draw)).verdict is Verdict.WINNABLE


def test_the_grades_hold_in_new_plays():
    def win_rate(difficulty):
        deals = (deal for deal in range(1, 500) if has_grade(deal, Rules(), difficulty))
        boards, chance = [pack(deal_position(deal)) for deal in islice(deals, 5)], Random(0)
        return sum(wins_blind(board, Rules(), chance) for board in boards * 10) / 50

    assert win_rate(Difficulty.EASY) > 0.75 > win_rate(Difficulty.MEDIUM) > 0.1 > win_rate(Difficulty.HARD)


@pytest.mark.parametrize("rules", KINDS)
@pytest.mark.parametrize("difficulty", WINS)
def test_with_no_time_to_search_a_deal_of_the_right_grade_comes_from_the_reserve(
    rules, difficulty, monkeypatch
):
    monkeypatch.setattr(dealer, "AT_ONCE_S", 0)
    deal, solution = dealer.Order(rules, difficulty).at_once()
    assert has_grade(deal, rules, difficulty)
    assert solution.verdict is Verdict.WINNABLE


def test_the_blind_player_cannot_see_hidden_cards():
    """Hidden cards in one order or another, it makes the same first choice."""
    for deal in range(1, 40):
        position = deal_position(deal)
        swapped = replace(
            position, piles=tuple(pile._replace(down=pile.down[::-1]) for pile in position.piles)
        )
        assert choose(pack(position), Rules(), Random(deal)) == choose(pack(swapped), Rules(), Random(deal))
