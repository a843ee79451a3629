"""Made-up hands before a camera that faces the player."""

import math

import numpy as np
import pytest

from gesture_solitaire.gestures.reach import Reach
from gesture_solitaire.gestures.tuning import Tuning
from gesture_solitaire.pointer import CameraView, Trigger
from tests.support.made_up import RADIUS_PX, Visitor


def sitter(at=(170, 290), radius_px=RADIUS_PX, reach=None, degrees=0, **tuning):
    visitor = Visitor(reach, degrees, has_flow=True, **tuning)
    visitor.palm, visitor.radius_px, visitor.front, visitor.face = np.array(at, float), radius_px, 1.0, 4.0
    return visitor


@pytest.mark.parametrize(
    ("face", "front", "degrees", "view"),
    [
        (4, 1, 0, "facing"),
        (4, 0, 20, "facing"),
        (-4, 1, 10, "facing"),
        (-4, 0, 0, "down"),
        (-4, 1, 180, "down"),
        (-4, 1, 90, "down"),
    ],
)
def test_the_view_is_known_within_a_second(face, front, degrees, view):
    visitor = sitter(degrees=degrees)
    visitor.face, visitor.front = face, front
    assert visitor.do(0.9).control.view == view


def test_the_view_outlasts_a_hidden_face_and_follows_a_turned_camera():
    visitor = sitter().arrive()
    visitor.face, visitor.front = -4, 0
    assert visitor.do(60).control.view == "facing"
    visitor.direction = -visitor.direction
    assert visitor.do(7).control.view == "down"


def test_the_player_s_word_beats_the_guess():
    assert sitter(view=CameraView.DOWN).arrive().control.view == "down"


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize(("at", "radius_px"), [((150, 300), 20), ((500, 280), 20), ((200, 290), 45)])
def test_it_is_a_mirror_round_the_raised_hand_in_palm_sizes(at, radius_px, flipped):
    visitor = sitter(at, radius_px, flipped=flipped).arrive()
    assert visitor.pointer == pytest.approx((0.5, 0.5), abs=0.02)
    visitor.do(0.5, by=(-1.3 * radius_px, -0.85 * radius_px)).do(1)
    assert visitor.pointer == pytest.approx((0.25 if flipped else 0.75, 0.25), abs=0.02)
    assert visitor.control.orientation == (0, not flipped)


@pytest.mark.parametrize("holds", [False, True])
def test_the_area_follows_a_shift_but_not_while_a_card_is_held(holds):
    visitor = (
        sitter().arrive().do(0.2, grip=holds).do(0.5).do(1, by=(105, 0)).do(2).do(0.5, by=(-25, 0)).do(1)
    )
    assert (visitor.pointer[0] > 0.1) != holds


@pytest.mark.parametrize("zoom", [0.8, 1.3])
@pytest.mark.parametrize("seconds", [0.7, 2])
@pytest.mark.parametrize("holds", [False, True])
def test_leaning_leaves_the_pointer_where_it_was(zoom, seconds, holds):
    visitor = sitter().arrive().do(0.2, grip=holds).do(1)
    before, count = visitor.pointer, len(visitor.events)
    visitor.do(seconds, zoom=zoom).do(1)
    assert math.dist(visitor.pointer, before) < 0.06  # uncorrected, it would go 0.2 to 0.3
    assert max(math.dist(event.position, before) for event in visitor.events[count:]) < 0.1


def test_a_wavering_radius_does_not_move_the_pointer():
    visitor = sitter().arrive()
    before = visitor.pointer
    for visitor.radius_px in (34, 27, 33, 36):
        visitor.do(0.4)
    assert visitor.pointer == pytest.approx(before, abs=0.001)


def test_the_area_keeps_its_size_through_a_game_with_a_wavering_radius():
    visitor, random = sitter().arrive(), np.random.default_rng(0)
    before = visitor.control.reach
    for _ in range(40):
        for way, grip in ((-40, 1), (40, 0)):
            visitor.radius_px = RADIUS_PX * random.uniform(0.93, 1.07)
            visitor.do(0.8, by=(way, 0)).do(0.2, grip=grip).do(0.2)
    assert visitor.control.reach.size == pytest.approx(before.size, rel=0.08)


def test_a_chin_on_a_fist_and_a_mug_do_nothing():
    visitor = sitter()
    visitor.grip = 1
    assert visitor.arrive().do(0.1, grip=0).do(0.1, grip=1).do(1, by=(60, -60)).events == []


@pytest.mark.parametrize("front", [0, 1])
def test_a_player_who_needs_no_fist_may_show_the_palm_of_a_curled_hand(front):
    visitor = sitter(trigger=Trigger.DWELL)
    visitor.grip, visitor.front = 1, front
    assert bool(visitor.arrive().events) == front


def test_changing_the_speed_leaves_the_pointer_where_it_is():
    visitor = sitter().arrive().do(0.4, by=(30, 20)).do(1)
    before = visitor.pointer
    visitor.control.tuning = Tuning(speed=2)
    assert visitor.do(0.5).pointer == pytest.approx(before, abs=0.005)


def test_pushing_up_glasses_does_nothing():
    visitor = sitter((300, 460))
    visitor.front = 0
    assert visitor.do(0.5, by=(0, -250)).do(0.5).close().do(0.5, by=(0, 250)).events == []


@pytest.mark.parametrize(("degrees", "by"), [(180, (20, 0)), (80, (20, 0)), (0, (400, 0))])
def test_a_hand_that_hangs_types_or_goes_by_does_nothing(degrees, by):
    assert sitter(degrees=degrees).do(2, by=by).close().events == []


@pytest.mark.parametrize("grip", [0, 1])
def test_lowering_the_hand_puts_a_card_back_even_if_it_opens_on_the_way(grip):
    visitor = sitter((170, 220)).arrive().close().do(0.1, by=(0, 20)).do(0.25, by=(0, 70), grip=grip)
    visitor.do(0.3, by=(0, 110)).do(0.1, grip=1).do(2)
    assert set(visitor.acts.split()[1:]) == {"cancel"}
    assert visitor.events[-1].action == "cancel"


def test_a_hand_that_curls_as_it_is_lowered_grabs_nothing():
    assert (
        sitter((170, 220)).arrive().do(0.1, by=(0, 20)).do(0.25, by=(0, 70), grip=1).do(0.3, by=(0, 110)).acts
        == "cancel"
    )


def test_raised_again_elsewhere_it_starts_from_the_middle():
    visitor = sitter().arrive().do(1, seen=False)
    visitor.palm = np.array([480.0, 270])
    assert visitor.arrive().pointer == pytest.approx((0.5, 0.5), abs=0.02)


@pytest.mark.parametrize(("view", "is_used"), [(None, True), (CameraView.DOWN, False)])
def test_a_calibrated_reach_holds_for_its_own_view_and_an_old_one_for_any(view, is_used):
    reach = Reach((0.45, 0.55), (0.5, 0.3), 90, True, view)
    assert (sitter(reach=reach).arrive().control.reach == reach) == is_used
