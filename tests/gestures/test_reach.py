import math

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gesture_solitaire.gestures.reach import Reach

FRAME = (640, 480)
shares = st.tuples(st.floats(-1, 2), st.floats(-1, 2))


@given(st.floats(0, 360), st.booleans(), shares)
def test_window_and_frame_are_each_other_s_inverse(degrees, mirrored, share):
    reach = Reach((0.4, 0.6), (0.5, 0.3), degrees, mirrored)
    assert reach.to_window(reach.to_frame(share, FRAME), FRAME) == pytest.approx(share, abs=1e-9)


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("degrees", [0, 35, 90, 180, 225, 270])
def test_a_measured_sweep_fills_the_window_the_right_way_round(degrees, mirrored):
    away = -np.array([math.sin(math.radians(degrees)), math.cos(math.radians(degrees))])
    right = np.array([-away[1], away[0]]) * (-1 if mirrored else 1)
    corners = {
        (x, y): (300, 250) + (2 * x - 1) * 100 * right + (1 - 2 * y) * 60 * away
        for x in (0, 1)
        for y in (0, 1)
    }
    one_stray = [(0, 0)]
    reach = Reach.measured([*corners.values()] * 10 + one_stray, tuple(7 * away), tuple(right), FRAME)
    assert reach.mirrored == mirrored
    for share, palm in corners.items():
        assert reach.to_window(tuple(palm), FRAME) == pytest.approx(share, abs=1e-6)


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_the_live_view_is_turned_to_match_the_window(degrees, mirrored):
    reach, picture = Reach((0.5, 0.5), (0.9, 0.9), degrees, mirrored), np.zeros((10, 10))
    x, y = reach.to_frame((1, 0), (10, 10))
    picture[int(y), int(x)] = 1
    assert np.rot90(picture, reach.quarter_turns)[0, 0 if mirrored else -1] == 1


@given(st.sampled_from([0, 90, 180, 270]), st.floats(15, 50))
def test_the_usual_reach_is_small_and_keeps_the_fingers_in_the_picture(degrees, radius_px):
    reach = Reach.over_desk(degrees, radius_px, FRAME)
    corners = np.array([reach.to_frame(share, FRAME) for share in [(0, 0), (1, 0), (0, 1), (1, 1)]])
    away = (corners[0] - corners[2]) / math.dist(corners[0], corners[2])
    assert math.dist(corners[0], corners[1]) < 7.5 * radius_px
    for points, margin_radii in ((corners, 1.5), (corners + 3 * radius_px * away, 0)):
        assert min(points.min(), (FRAME - points).min()) > margin_radii * radius_px


def test_a_reach_survives_json_and_nonsense_is_refused():
    reach = Reach((0.4, 0.6), (0.5, 0.3), 90.0, True)
    assert msgspec.json.decode(msgspec.json.encode(reach), type=Reach) == reach
    with pytest.raises(msgspec.ValidationError, match="size above zero"):
        msgspec.json.decode('{"centre": [0.5, 0.5], "size": [0, 1]}', type=Reach)
