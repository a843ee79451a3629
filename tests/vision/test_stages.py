"""Each stage of the method, alone."""

import math

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gesture_solitaire.simulation.anatomy import Pose, silhouette
from gesture_solitaire.storage import bundled
from gesture_solitaire.vision.background import BackgroundModel
from gesture_solitaire.vision.close_up import CloseUp
from gesture_solitaire.vision.finder import CLOSE_UP_PALM, RADIUS_PX, Detection
from gesture_solitaire.vision.hand import Posture, Stage
from gesture_solitaire.vision.matching import TemplateMatcher, shipped_templates
from gesture_solitaire.vision.segmentation import segment
from gesture_solitaire.vision.silhouette import far_end, measure
from gesture_solitaire.vision.skin import TO_YCRCB
from gesture_solitaire.vision.vote import Vote

SKIN, BLUE_LIT_SKIN, SLEEVE, OAK, GREEN = (
    (120, 150, 200),
    (150, 140, 140),
    (150, 90, 50),
    (88, 128, 168),
    (60, 120, 50),
)
MATCHER = TemplateMatcher(shipped_templates())
PATCH, INSIDE = np.s_[15:45, 15:45], np.s_[18:42, 18:42]


def surface(colour=OAK):
    return (np.random.default_rng(0).normal(1, 0.06, (60, 60, 1)) * colour).astype(np.float32)


def segmented(patch, desk=GREEN, tone=SKIN, finder=None, without=()):
    picture = surface(desk)
    picture[PATCH] = patch
    return segment(picture.astype(np.uint8), surface(desk), 1, TO_YCRCB @ tone, finder, set(without))


@pytest.mark.parametrize("light", [0.45, 0.7, 0.9])
def test_a_shadow_is_background(light):
    assert segmented(surface()[PATCH] * light, OAK).foreground[INSIDE].mean() < 5


@given(st.tuples(*[st.floats(0.5, 1.3)] * 3))
def test_each_channel_s_gain_is_found_despite_a_hand(gain):
    picture, model = surface() * gain, BackgroundModel(surface(), 1, 0)
    picture[:20] = SKIN
    model.meter(picture.astype(np.uint8), [])
    assert model.expected()[30:] == pytest.approx(picture[30:].clip(0, 255), rel=0.05)


def test_the_background_is_learned_everywhere_but_under_a_hand():
    model, picture = BackgroundModel(surface(), 1, 0), surface().astype(np.uint8)
    picture[:10, :10] = picture[40:50, 40:50] = SLEEVE
    model.learn(picture, picture, [Detection((45, 45), 3, (0, -1))], 10, 1)
    assert model.expected()[5, 5] == pytest.approx(SLEEVE, abs=3)
    assert model.expected()[45, 45] == pytest.approx(surface()[45, 45], abs=3)


@pytest.mark.parametrize(
    ("colour", "tone", "boxes", "is_skin"),
    [(SKIN, SKIN, True, True), (BLUE_LIT_SKIN, BLUE_LIT_SKIN, False, True), (SLEEVE, SKIN, False, False)],
)
def test_skin_is_foreground_inside_both_boxes_or_near_the_player_s_tone(colour, tone, boxes, is_skin):
    parts = segmented(colour, tone=tone)
    assert (parts.skin.hsv & parts.skin.ycrcb)[INSIDE].all() == boxes
    assert parts.fused[INSIDE].all() == is_skin


def test_wood_passes_the_skin_boxes_and_only_the_background_rejects_it():
    assert not segmented(SKIN, OAK).fused[:10].any()
    assert segmented(SKIN, OAK, without=[Stage.BACKGROUND]).fused[:10].all()


def test_a_highlight_is_skin():
    assert segmented((205, 205, 235)).skin.distance[INSIDE].all()


def test_specks_are_dropped():
    specks = surface(GREEN)[PATCH]
    specks[::4, ::4] = SKIN
    parts = segmented(specks, without=[Stage.BACKGROUND])
    assert parts.fused.any()
    assert not parts.cleaned.any()


def test_sources_that_agree_with_the_finder_sharpen_its_mask_and_others_are_ignored():
    truth = np.zeros((60, 60), bool)
    truth[PATCH] = True
    vague = cv2.blur(np.where(np.roll(truth, 2, axis=1), 4, -4).astype(np.float32), (15, 15))
    assert ((vague > 0) != truth).sum() > 100
    assert ((segmented(SKIN, finder=vague).fused > 0) != truth).sum() < 30
    unseen = segmented(surface()[PATCH], OAK, OAK, finder=vague)
    assert ((unseen.fused > 0) != (vague > 0)).sum() < 30


@given(
    degrees=st.floats(-25, 25),
    radius_px=st.floats(10, 18),
    is_guided=st.booleans(),
    pose=st.builds(
        Pose,
        grip=st.sampled_from([0.0, 1.0]),
        spread=st.floats(0, 1),
        thumb=st.floats(0, 1),
        forearm_width=st.floats(1.7, 2.5),
        left=st.booleans(),
    ),
)
def test_palm_wrist_and_vote_hold_for_any_hand(degrees, radius_px, is_guided, pose):
    upright = silhouette(pose, (400, 400), (200, 200), radius_px)
    turn = cv2.getRotationMatrix2D((200, 200), degrees, 1)
    arm = cv2.warpAffine(upright, turn, (400, 400), flags=cv2.INTER_NEAREST)[80:320, 80:320]
    direction = (-math.sin(math.radians(degrees)), -math.cos(math.radians(degrees)))
    arm = np.ascontiguousarray(arm)
    found = measure(arm, (122, 118) if is_guided else far_end(arm, direction).centre)

    assert math.dist(found.palm.centre, (120, 120)) < 0.8 * radius_px
    assert found.palm.radius_px == pytest.approx(radius_px, rel=0.2)
    assert np.dot(found.wrist.direction, direction) > 0.95
    x, y = (120 - 2 * radius_px * np.array(direction)).astype(int)
    assert (arm[y, x], found.hand[y, x]) == (255, 0)
    votes = [match.posture for match in MATCHER.match(found.signatures).values()]
    assert votes.count(Posture.CLOSED if pose.grip else Posture.OPEN) >= 2


@given(st.integers(0, 63), st.sampled_from(shipped_templates()))
def test_a_signature_matches_at_any_circular_shift(shift, template):
    turned = {"centre": np.roll(template.signatures[0]["centre"], shift)}
    match = MATCHER.match(turned)["centre"]
    assert match.template is template
    assert match.fitted == pytest.approx(turned["centre"], abs=1e-4)


@pytest.mark.parametrize(
    ("start", "lead", "frames", "end"),
    [
        (3, -1, 2, "closed"),
        (3, -3, 1, "open"),
        (-3, 1, 30, "closed"),
        (-3, 3, 2, "closed"),
        (-3, 3, 3, "open"),
    ],
)
def test_letting_go_takes_more_votes_and_more_time_than_grabbing(start, lead, frames, end):
    vote = Vote(start)
    for frame in range(frames):
        vote.update(lead, False, frame / 30)
    assert vote.posture == end


@given(st.floats(0, 320), st.floats(0, 240), st.floats(5, 60), st.floats(0, math.tau))
def test_a_window_shows_the_hand_upright_and_leads_back_to_the_frame(x, y, radius_px, turn):
    hand = Detection((x, y), radius_px, (math.cos(turn), math.sin(turn)))
    window = CloseUp.around(hand, np.zeros((240, 320, 3), np.uint8))
    back = Detection(CLOSE_UP_PALM, RADIUS_PX, (0, -1)).moved(window.to_frame)
    assert np.hstack(back[:3]) == pytest.approx(np.hstack(hand[:3]), abs=1e-6)


@pytest.mark.parametrize("posture", list(Posture))
def test_at_least_five_templates_of_each_posture_are_shipped(posture):
    assert sum(template.posture == posture for template in shipped_templates()) >= 5


def test_the_finder_is_small():
    assert (bundled("assets") / "finder.onnx").stat().st_size < 2_000_000
