"""Made-up hands, without pictures: what is and is not a grab."""

import math

import numpy as np
import pytest

from gesture_solitaire.pointer import Action
from tests.support.made_up import FRAME, RADIUS_PX, Visitor


@pytest.mark.parametrize("fps", [10, 30, 60])
@pytest.mark.parametrize("seconds", [0.1, 0.25, 0.5])
def test_closing_grabs_once_where_the_hand_was_aiming(fps, seconds):
    visitor = Visitor(fps=fps).arrive()
    aim = visitor.pointer
    visitor.close(seconds)
    assert visitor.acts == "press"
    press = next(event for event in visitor.events if event.action is Action.PRESS)
    assert press.position == pytest.approx(aim, abs=0.01)
    assert visitor.open().acts == "press release"


def test_a_card_let_go_by_a_hand_that_then_hurries_off_lands_where_it_was():
    visitor = Visitor().arrive().close().do(0.4, by=(60, 0)).do(1)
    aim = visitor.pointer
    visitor.do(0.07, grip=0.8).do(0.1, by=(40, 0), grip=0.7).do(0.3, by=(30, 0), grip=0)
    release = next(event for event in visitor.events if event.action is Action.RELEASE)
    assert release.position == pytest.approx(aim, abs=0.02)
    assert visitor.pointer[0] > aim[0] + 0.2


@pytest.mark.parametrize("fps", [15, 30, 60])
def test_a_hand_that_closes_as_it_hops_to_the_next_pile_grabs_there(fps):
    visitor = Visitor(fps=fps).arrive()
    start = visitor.pointer[0]
    visitor.do(0.07, by=(12, 0)).do(0.2, by=(16, 0), grip=0.9).do(0.3, grip=1)
    press = next(event for event in visitor.events if event.action is Action.PRESS)
    assert press.position[0] - start == pytest.approx(28 / RADIUS_PX / 7.2, abs=0.05)


def test_a_hand_lost_for_a_moment_keeps_its_cards():
    assert Visitor().arrive().close().do(0.4, seen=False).do(0.3).open().acts == "press release"


def test_a_hand_lost_for_longer_gives_them_back_and_does_not_grab_again():
    assert Visitor().arrive().close().do(0.6, seen=False).do(0.5, by=(30, 0)).open().acts == "press cancel"


def test_nothing_is_done_by_a_change_that_was_not_seen():
    assert Visitor().arrive().close().do(0.2, grip=0, seen=False).do(0.5).acts == "press cancel"
    assert Visitor().arrive().do(0.2, grip=1, seen=False).do(0.5).open().acts == ""


def test_a_hand_that_arrives_closed_must_open_before_it_can_grab():
    visitor = Visitor()
    visitor.grip = 1
    assert visitor.arrive().open().acts == ""
    assert visitor.close().acts == "press"


def test_a_thing_that_never_moves_is_never_heard_from():
    visitor = Visitor().do(2)
    visitor.direction *= 0  # its palm stays put while its posture flickers
    assert visitor.close().open().close().events == []


def test_a_leap_to_something_else_drops_nothing():
    assert Visitor().arrive().close().do(0, by=(-150, 0), grip=0).do(0.5).acts == "press cancel"


def test_a_hand_on_its_way_out_neither_drops_nor_grabs():
    assert Visitor().arrive().close().do(0.5, by=(0, 220)).open().close().acts == "press cancel"


def test_a_clock_that_goes_back_or_stands_still_is_survived():
    visitor = Visitor().arrive().close()
    visitor.time_s = 0
    assert visitor.do(0.5, by=(20, 0)).acts == "press cancel"
    (event,) = visitor.control.update(visitor.hand(), FRAME, visitor.time_s)
    assert event.position == pytest.approx(visitor.pointer, abs=0.01)


@pytest.mark.parametrize("lean", [-30, 0, 30])
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_right_is_right_and_away_is_up_from_any_edge(degrees, lean):
    visitor = Visitor(None, degrees + lean).arrive()
    away = Visitor(degrees=degrees).direction
    for way, wanted in ((away, (0, -1)), ((-away[1], away[0]), (1, 0))):
        start = visitor.pointer
        moved = visitor.do(0.3, by=np.multiply(way, 40)).do(1).pointer - start
        assert moved / math.hypot(*moved) == pytest.approx(wanted, abs=0.1)


def test_the_mapping_stays_put_until_it_is_plainly_wrong():
    visitor = Visitor(None).arrive()
    first = visitor.control.reach
    visitor.direction, visitor.radius_px = Visitor(degrees=55).direction, 1.15 * RADIUS_PX
    assert visitor.do(5).control.reach == first
    visitor.direction = Visitor(degrees=180).direction
    assert visitor.do(5).control.reach.away_degrees == 180
