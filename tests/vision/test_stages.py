"""Each stage of the method, alone."""

import math

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gesture_solitaire.simulation.anatomy import Pose, silhouette
from gesture_solitaire.vision import regions
from gesture_solitaire.vision.colour import TO_YCRCB, planes
from gesture_solitaire.vision.exposure import meter
from gesture_solitaire.vision.foreground import difference, hidden_grain, subtract
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.silhouette import measure
from gesture_solitaire.vision.skin import detect_skin, skin_distance
from gesture_solitaire.vision.templates import classifier_for, shipped_templates
from gesture_solitaire.vision.window import Window

SKIN, BLUE_LIT_SKIN, SLEEVE = (120, 150, 200), (150, 140, 140), (150, 90, 50)
CLASSIFIER = classifier_for(shipped_templates())


def wood():
    grain = np.random.default_rng(0).normal(1, 0.06, (60, 60, 1))
    return (grain * (88, 128, 168)).astype(np.float32)


def foreground_share(patch):
    table, picture = wood(), wood()
    picture[15:45, 15:45] = patch(table[15:45, 15:45])
    seen, known = planes(picture), planes(table)
    mask = subtract(difference(seen, known, hidden_grain(seen.luma, known.luma, 1)), None, 1)
    return mask[18:42, 18:42].mean() / 255


@pytest.mark.parametrize("light", [0.45, 0.7, 0.9])
def test_a_shadow_is_background(light):
    assert foreground_share(lambda table: table * light) < 0.02


def test_a_thing_of_the_table_s_own_colour_is_foreground_because_it_hides_the_grain():
    assert foreground_share(lambda table: table.mean(axis=(0, 1))) > 0.9


@given(st.tuples(*[st.floats(0.5, 1.3)] * 3))
def test_each_channel_s_gain_is_found_despite_a_hand(gain):
    picture = wood() * gain
    picture[:24] = SKIN
    exposure = meter(picture.astype(np.uint8), wood(), None, np.ones(3))
    assert exposure.gain == pytest.approx(gain, abs=0.03)


@pytest.mark.parametrize(
    ("colour", "tone", "boxes", "is_skin"),
    [(SKIN, SKIN, True, True), (BLUE_LIT_SKIN, BLUE_LIT_SKIN, False, True), (SLEEVE, SKIN, False, False)],
)
def test_skin_is_inside_both_boxes_or_near_the_player_s_tone(colour, tone, boxes, is_skin):
    picture, tone = np.full((8, 8, 3), colour, np.uint8), TO_YCRCB @ tone
    masks = detect_skin(picture, planes(picture).luma, skin_distance(planes(picture), tone), tone)
    assert (masks.hsv & masks.ycrcb).all() == boxes
    assert masks.fused(np.full((8, 8), 255, np.uint8)).all() == is_skin
    assert not masks.fused(np.zeros((8, 8), np.uint8)).any()


def test_a_highlight_is_skin():
    picture, tone = np.full((8, 8, 3), (205, 205, 235), np.uint8), TO_YCRCB @ SKIN
    seen = planes(picture)
    assert detect_skin(picture, seen.luma, skin_distance(seen, tone), tone).distance.all()


def test_specks_and_small_groups_are_dropped():
    mask = np.zeros((60, 60), np.uint8)
    mask[::3, ::3] = mask[5:11, 5:11] = mask[25:50, 25:50] = 255
    (outline,) = regions.outlines(regions.dense(mask), least_area_px=100)
    assert outline.mean(axis=0) == pytest.approx((37, 37), abs=1)


@given(
    degrees=st.floats(0, 360),
    radius_px=st.floats(10, 18),
    pose=st.builds(
        Pose,
        grip=st.sampled_from([0.0, 1.0]),
        spread=st.floats(0, 1),
        thumb=st.floats(0, 1),
        forearm_width=st.floats(1.7, 2.5),
        left=st.booleans(),
    ),
)
def test_palm_wrist_and_vote_hold_at_any_turn_and_size(degrees, radius_px, pose):
    upright = silhouette(pose, (400, 400), (200, 200), radius_px)
    turn = cv2.getRotationMatrix2D((200, 200), degrees, 1)
    arm = cv2.warpAffine(upright, turn, (400, 400), flags=cv2.INTER_NEAREST)[80:320, 80:320]
    direction = (-math.sin(math.radians(degrees)), -math.cos(math.radians(degrees)))
    found = measure(np.ascontiguousarray(arm), direction)

    assert math.dist(found.palm.centre, (120, 120)) < 0.7 * radius_px
    assert found.palm.radius_px == pytest.approx(radius_px, rel=0.2)
    assert np.dot(found.wrist.direction, direction) > 0.95
    x, y = (120 - 2 * radius_px * np.array(direction)).astype(int)
    assert (arm[y, x], found.hand[y, x]) == (255, 0)
    votes = [match.posture for match in CLASSIFIER.match(found.signatures).values()]
    assert votes.count(Posture.CLOSED if pose.grip else Posture.OPEN) >= 2


@given(st.floats(0, 320), st.floats(0, 240), st.floats(5, 60))
def test_a_window_leads_back_to_the_picture(x, y, radius_px):
    window = Window.close_up(np.zeros((240, 320)), (x, y), radius_px, (0, -1))
    assert window.to_picture(window.from_picture((x, y))) == pytest.approx((x, y), abs=1e-6)


@pytest.mark.parametrize("posture", list(Posture))
def test_at_least_five_templates_of_each_posture_are_shipped(posture):
    assert sum(template.posture == posture for template in shipped_templates()) >= 5
