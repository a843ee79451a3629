import math

import numpy as np
import pytest

from gesture_solitaire.pointer import Action
from gesture_solitaire.simulation.arm import RADIUS_MM, shakes
from tests.support.made_up import RADIUS_PX, Visitor

WINDOW = (1280, 800)


def shaking(mm, seed=0, **options):
    visitor = Visitor(has_flow=True, **options)
    visitor.shakes = shakes(mm / RADIUS_MM * RADIUS_PX, np.random.default_rng(seed))
    return visitor


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("mm", [6, 12, 20])
def test_a_shake_is_noticed_and_taken_out(mm, seed):
    visitor = shaking(mm, seed).arrive().do(3)
    places = np.array([event.position for event in visitor.events[-60:]]) * WINDOW
    assert np.linalg.norm(places - places.mean(axis=0), axis=1).max() < 8  # unsteadied, 12 mm is 50 px
    aim = visitor.pointer
    press = next(event for event in visitor.close().events if event.action is Action.PRESS)
    assert math.dist(press.position, aim) < 0.015


def test_strokes_and_squeezes_are_not_taken_for_a_shake():
    visitor, random = shaking(0).arrive(), np.random.default_rng(0)
    for _ in range(20):
        way = random.normal(0, 25, 2)
        visitor.do(0.25, by=way).do(0.2).close().do(0.25, by=-way).open()
    assert max(event.shakiness for event in visitor.events) == 0


def test_the_player_can_ask_for_steadying_and_for_speed():
    assert shaking(0, steadying=0.5).arrive().events[-1].shakiness == pytest.approx(0.5, abs=0.01)
    usual, fast = (shaking(0, speed=speed).arrive() for speed in (1, 2))
    ways = [-each.pointer[0] + each.do(0.3, by=(20, 0)).do(1).pointer[0] for each in (usual, fast)]
    assert ways[1] == pytest.approx(2 * ways[0])
