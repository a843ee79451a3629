"""The tracker on the project's own drawn hand and desk."""

import math
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from gesture_solitaire import HandTracker
from gesture_solitaire.simulation.anatomy import Pose, silhouette
from gesture_solitaire.simulation.desk import Desk, Scene
from gesture_solitaire.simulation.person import Person, paint_person
from gesture_solitaire.vision.hand import Posture, Stage, Trouble
from gesture_solitaire.vision.matching import PALM, RADIUS_PX, SIDE_PX, Template

SMALL = Scene(size=(320, 240), radius_px=16, noise=1.2)
OAK, WHITE, BLACK = (88, 128, 168), (225, 228, 230), (24, 22, 22)
PALE, BROWN, DARK = (170, 186, 224), (70, 96, 136), (44, 52, 64)
MIDDLE, ELSEWHERE, OUTSIDE = (150, 120), (215, 135), (160, 330)


class Sitting:
    """Someone at the desk. Each action gives what the tracker reported, a frame at a time."""

    def __init__(self, scene=SMALL, fps=30, palm=None, **options):
        self.desk, self.tracker = Desk(scene), HandTracker(**options)
        self.fps, self.frames, self.palm, self.grip = fps, 0, palm, 0.0
        self.camera = lambda frame: frame

    def see(self):
        self.frames += 1
        return self.tracker.update(self.camera(self.desk.shoot(self.palm, self.grip)), self.frames / self.fps)

    def wait(self, seconds):
        return [self.see() for _ in range(round(seconds * self.fps))]

    def move(self, target, seconds=0.6):
        start, hands = np.array(self.palm), []
        for share in np.linspace(0, 1, round(seconds * self.fps) + 1)[1:]:
            self.palm = tuple(start + (target - start) * share**2 * (3 - 2 * share))
            hands.append(self.see())
        return hands

    def squeeze(self, grip):
        for self.grip in np.linspace(self.grip, grip, round(0.15 * self.fps) + 1)[1:]:  # noqa: B020
            self.see()
        self.wait(0.14)

    def arrive(self):
        self.wait(0.5)
        turn = math.radians(self.desk.scene.turn_degrees)
        self.palm = (160 + 240 * math.sin(turn), 120 + 200 * math.cos(turn))
        self.move(MIDDLE)
        self.wait(0.2)
        return self

    def leave(self):
        self.move(OUTSIDE)
        self.palm = None
        self.wait(0.3)

    def drags(self):
        """Whether a whole grab, carry and drop is reported, without one wrong frame."""
        before = self.wait(0.1)
        self.squeeze(1)
        carried = self.move(ELSEWHERE if self.palm[0] < 180 else MIDDLE)
        self.squeeze(0)
        return postures(before + self.wait(0.1)) == {"open"} and postures(carried) == {"closed"}


def postures(hands):
    return {hand and hand.posture for hand in hands}


def test_importing_it_does_not_load_pygame():
    code = (
        "import sys; from gesture_solitaire import HandTracker; HandTracker(); print('pygame' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("skin", [PALE, BROWN, DARK])
@pytest.mark.parametrize("table", [SMALL.table_bgr, OAK, WHITE, BLACK])
def test_any_skin_on_any_table(table, skin):
    random = np.random.default_rng([*table, *skin])
    pose = Pose(spread=random.random(), thumb=random.random(), left=random.random() < 0.5)
    sleeve = (120, 70, 40) if random.random() < 0.5 else None
    scene = replace(SMALL, table_bgr=table, skin_bgr=skin, sleeve_bgr=sleeve, pose=pose)
    sitting = Sitting(replace(scene, turn_degrees=90 * random.integers(4))).arrive()
    assert sitting.drags()
    assert math.dist(sitting.see().palm, sitting.palm) < scene.radius_px


def test_a_faint_hand_on_a_bright_sleeve():
    scene = replace(SMALL, table_bgr=(54, 55, 70), skin_bgr=(42, 49, 58), sleeve_bgr=(220, 120, 40))
    sitting = Sitting(scene, palm=None)
    sitting.wait(0.5)
    sitting.palm = MIDDLE
    sitting.wait(0.4)
    assert sitting.drags()


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_it_knows_which_way_the_arm_points(turn):
    hand = Sitting(replace(SMALL, turn_degrees=turn)).arrive().see()
    assert np.dot(hand.direction, (-math.sin(math.radians(turn)), -math.cos(math.radians(turn)))) > 0.9
    assert hand.radius_px == pytest.approx(SMALL.radius_px, rel=0.15)


@pytest.mark.parametrize("fps", [15, 30, 60])
def test_any_frame_rate(fps):
    assert Sitting(fps=fps).arrive().drags()


def test_the_same_frames_give_the_same_hands():
    assert Sitting().arrive().move(ELSEWHERE) == Sitting().arrive().move(ELSEWHERE)


@pytest.mark.parametrize("spread", [0.0, 0.9])
def test_it_starts_with_the_hand_in_view(spread):
    sitting = Sitting(replace(SMALL, pose=Pose(spread=spread)), palm=(147, 118))
    sitting.move(MIDDLE, 0.3)
    assert sitting.drags()
    sitting.leave()
    assert postures(sitting.wait(1)) == {None}
    assert sitting.arrive().drags()


@pytest.mark.parametrize("seed", range(3))
def test_a_hand_that_starts_in_view_and_darts_away_leaves_no_phantom(seed):
    scene = replace(SMALL, table_bgr=OAK, skin_bgr=PALE, sleeve_bgr=(30, 30, 30), seed=seed)
    sitting = Sitting(scene, palm=MIDDLE)
    sitting.wait(0.5)
    sitting.move(OUTSIDE, 0.4)
    sitting.wait(0.4)
    assert postures(sitting.wait(2)) == {None}


@pytest.mark.parametrize("light", [(1.1, 1.25, 1.4), (0.6, 0.55, 0.5)])
def test_a_change_of_light_does_not_drop_the_card(light):
    sitting = Sitting().arrive()
    sitting.squeeze(1)
    sitting.desk.light = light
    assert postures(sitting.move(ELSEWHERE) + sitting.wait(0.5)) == {"closed"}


def clutter(table, seed):
    random = np.random.default_rng(seed)
    for _ in range(40):
        corner = random.integers(-20, 320, 2)
        colour = random.integers(30, 220, 3).tolist()
        cv2.rectangle(
            table, corner.tolist(), (corner + random.integers(10, 70, 2)).tolist(), colour, cv2.FILLED
        )


def test_a_nudged_camera_does_not_drop_the_card():
    sitting = Sitting()
    clutter(sitting.desk.table, 1)
    sitting.arrive().squeeze(1)
    sitting.desk.table = np.roll(sitting.desk.table, (3, -4), axis=(0, 1))
    assert postures(sitting.move(ELSEWHERE) + sitting.wait(0.5)) == {"closed"}


@pytest.mark.parametrize("hand_in_view", [False, True])
def test_it_recovers_from_a_re_aimed_camera(hand_in_view):
    sitting = Sitting()
    clutter(sitting.desk.table, 1)
    sitting.arrive() if hand_in_view else sitting.wait(1)
    sitting.desk.table = Desk(replace(SMALL, table_bgr=WHITE, seed=5)).table
    sitting.wait(2)
    if not hand_in_view:
        assert postures(sitting.wait(1)) == {None}
        sitting.arrive()
    assert sitting.drags()


@pytest.mark.parametrize(("light", "trouble"), [(0.01, Trouble.TOO_DARK), (6.0, Trouble.TOO_BRIGHT)])
def test_a_camera_that_is_blind_for_its_first_second(light, trouble):
    sitting = Sitting()
    sitting.desk.light = (light,) * 3
    assert postures(sitting.wait(1)) == {None}
    assert sitting.tracker.trouble == trouble
    sitting.desk.light = (1.0,) * 3
    assert postures(sitting.wait(0.3)) == {None}
    assert sitting.arrive().drags()
    assert sitting.tracker.trouble is None


@pytest.mark.parametrize("size", [(640, 480), (1440, 1080), (333, 251)])
def test_a_change_of_frame_size(size):
    sitting = Sitting().arrive()
    sitting.camera = lambda frame: cv2.resize(frame, size)
    hand = sitting.move(ELSEWHERE)[-1]
    assert math.dist(np.multiply(hand.palm, 320 / size[0]), ELSEWHERE) < 10
    assert sitting.drags()


@pytest.mark.parametrize("grip", [0, 1])
def test_a_hand_that_rests_for_minutes_is_kept(grip):
    sitting = Sitting(fps=15).arrive()
    sitting.squeeze(grip)
    sitting.fps, sitting.frames = 2, sitting.frames * 2 / 15
    assert postures(sitting.wait(180)) == {"closed" if grip else "open"}


def mug(picture, step):
    cv2.circle(picture, (160, 262 - 4 * step), 24, (215, 220, 225), cv2.FILLED)


def biscuit(picture, _):
    cv2.circle(picture, (120, 100), 20, SMALL.skin_bgr, cv2.FILLED)


def sleeve(picture, step):
    cv2.line(picture, (170, 300), (150, 260 - 7 * step), (150, 90, 50), 40)


def forearm_across(picture, step):
    cv2.line(picture, (100 + 3 * step, 300), (60 + 3 * step, -60), SMALL.skin_bgr, 30)


def elbow(picture, step):
    cv2.line(picture, (170, 300), (150, 260 - 7 * step), SMALL.skin_bgr, 30)


def shadow_of_a_hand(picture, step, caster=Desk(replace(SMALL, shadow=0, pose=Pose(spread=1)))):  # noqa: B008
    arm = np.zeros_like(picture)
    caster.paint_arm(arm, (160, 260 - 7 * step), 0)
    picture[arm.max(axis=2) > 90] //= 2


@pytest.mark.parametrize("table", [SMALL.table_bgr, OAK])
@pytest.mark.parametrize("thing", [mug, biscuit, sleeve, forearm_across, elbow, shadow_of_a_hand])
def test_things_are_not_hands(thing, table):
    sitting = Sitting(replace(SMALL, table_bgr=table))
    sitting.wait(0.5)
    bare = sitting.desk.table
    for step in range(21):
        sitting.desk.table = bare.copy()
        thing(sitting.desk.table, step)
        sitting.see()
    # The first inch of a bare arm at the picture's edge cannot be told from a fist.
    sitting.wait(0.4)
    assert postures(sitting.wait(2)) == {None}


class TwoHands(Sitting):
    """The other hand is at `other`, and the playing one keeps to the right of it."""

    def __init__(self):
        super().__init__()
        self._other, self._bare = Desk(replace(SMALL, pose=Pose(left=True, spread=1))), self.desk.table
        self.wait(0.3)

    def move_other(self, start, end, grips=(0, 0), frames=15):
        hands = []
        for at, grip in zip(np.linspace(start, end, frames), np.linspace(*grips, frames), strict=True):
            self.desk.table = self._bare.copy()
            self._other.paint_arm(self.desk.table, tuple(at), grip)
            hands.append(self.see())
        return hands


@pytest.mark.parametrize(("grips", "rest_s"), [((0, 0), 1), ((1, 1), 1), ((0, 1), 5)])
def test_a_resting_hand_that_came_first_yields_to_the_playing_one(grips, rest_s):
    sitting = TwoHands()
    sitting.move_other((50, 300), (50, 170), (grips[0],) * 2)
    sitting.move_other((50, 170), (50, 170), grips, frames=5)
    assert math.dist(sitting.wait(rest_s)[-1].palm, (50, 170)) < 12
    assert math.dist(sitting.arrive().see().palm, MIDDLE) < 12
    assert sitting.drags()


@pytest.mark.parametrize("grip", [0, 1])
def test_the_other_hand_takes_over_by_moving_but_never_in_mid_drag(grip):
    sitting = TwoHands()
    sitting.move_other((50, 300), (50, 170))
    sitting.arrive().squeeze(grip)
    sitting.wait(1)
    hands = sitting.move_other((50, 170), (70, 90))
    sitting.palm = None  # as if blurred away
    hands += [hand for hand in [sitting.see()] if hand]
    sitting.palm = MIDDLE
    hands += sitting.wait(0.2)
    assert all(math.dist(hand.palm, MIDDLE) < 12 for hand in hands) == bool(grip)
    assert math.dist(hands[-1].palm, MIDDLE if grip else (70, 90)) < 12


def test_an_open_hand_that_is_busy_keeps_the_pointer():
    sitting = TwoHands()
    sitting.move_other((50, 300), (50, 170))
    sitting.arrive().wait(1)
    sitting.tracker.is_busy = True
    assert all(math.dist(hand.palm, MIDDLE) < 12 for hand in sitting.move_other((50, 170), (70, 90)))


def test_a_hand_is_found_even_if_the_clock_stands_still():
    tracker, desk = HandTracker(), Desk(SMALL)
    assert [tracker.update(desk.shoot(palm), 0) is not None for palm in (None, MIDDLE)] == [False, True]


def some_scene(random):
    def colour():
        return tuple(random.integers(20, 230, 3).tolist())

    skin, pose = [PALE, BROWN, DARK][random.integers(3)], Pose(spread=random.random(), thumb=random.random())
    size = {"radius_px": random.uniform(12, 26), "turn_degrees": 90 * random.integers(4)}
    table = [SMALL.table_bgr, WHITE, (120, 70, 40)][random.integers(3)]
    return replace(SMALL, table_bgr=table, skin_bgr=skin, sleeve_bgr=colour(), pose=pose, **size)


@pytest.mark.parametrize("seed", range(4))
def test_after_any_cut_a_plain_hand_is_followed_within_half_a_second(seed):
    random, sitting = np.random.default_rng(seed), Sitting()
    for _ in range(8):
        sitting.desk = Desk(some_scene(random))
        sitting.palm, sitting.grip = tuple(random.uniform((90, 90), (230, 150))), random.integers(2)
        if random.random() < 0.2:
            sitting.palm = None
        hand = sitting.wait(0.5)[-1]
        assert (hand and hand.posture) == (sitting.palm and ("closed" if sitting.grip else "open"))
        assert hand is None or math.dist(hand.palm, sitting.palm) < sitting.desk.scene.radius_px
        sitting.grip = random.integers(2)  # the next cut may come in mid-drag, or in mid-change
        sitting.wait(random.uniform(0, 0.4))


@pytest.mark.parametrize("grip", [0, 1])
def test_the_first_frame_is_enough(grip):
    hand = HandTracker().update(Desk(SMALL).shoot(MIDDLE, grip), 0)
    assert hand.posture == ("closed" if grip else "open")


@pytest.mark.parametrize("glove", [(200, 120, 40), (235, 235, 235), (30, 30, 30), (40, 200, 230)])
def test_a_gloved_hand(glove):
    assert Sitting(replace(SMALL, skin_bgr=glove)).arrive().drags()


def test_a_head_is_not_a_fist_and_a_hand_may_cross_it():
    sitting = Sitting(replace(SMALL, table_bgr=WHITE))
    bare = sitting.desk.table
    for step in range(30):
        sitting.desk.table = bare.copy()
        paint_person(sitting.desk.table, Person(), (150 + step, 110), 50)
        assert sitting.see() is None
    assert sitting.arrive().drags()


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_the_talk_s_method_works_with_no_network(turn, monkeypatch):
    monkeypatch.delattr("gesture_solitaire.vision.finder.run")
    sitting = Sitting(replace(SMALL, turn_degrees=turn), finder=False).arrive()
    assert sitting.drags()
    assert set(sitting.see().votes) == {"centre", "wrist", "circle"}


@pytest.mark.parametrize("stage", list(Stage))
def test_any_one_stage_may_be_switched_off(stage):
    assert Sitting(without=[stage]).arrive().drags()


def test_the_player_s_own_templates_outvote_the_network():
    """Here they teach it that a hand with its fingers still straight is their fist."""
    loose = replace(SMALL, pose=Pose(finger_length=1.5, spread=0.3, thumb=0.2))
    taught = {Posture.CLOSED: loose.pose, Posture.OPEN: Pose(finger_length=2.4, spread=1.2, thumb=1.2)}
    masks = {posture: silhouette(pose, (SIDE_PX,) * 2, PALM, RADIUS_PX) for posture, pose in taught.items()}
    for is_own in (False, True):
        templates = [Template(posture, mask, is_own) for posture, mask in masks.items()]
        hand = Sitting(loose, templates=templates).arrive().see()
        assert (hand.votes["network"], hand.posture) == ("open", "closed" if is_own else "open")


def test_a_calibrated_skin_tone_is_not_overwritten():
    tone = np.array([90.0, 12, -9])
    assert Sitting(skin_tone=tone).arrive().tracker.skin_tone.tolist() == [90, 12, -9]


@pytest.mark.parametrize("target", [(150, 14), (150, 262), (6, 120)])
def test_fingers_that_leave_the_picture_are_not_a_fist(target):
    sitting = Sitting().arrive()
    hands = sitting.move(target, 2) + sitting.wait(1)
    assert "closed" not in postures(hands)
    assert [hand for hand in hands if hand][-1].at_edge


@pytest.mark.parametrize(
    ("changes", "trouble"),
    [
        ({"radius_px": 6.5}, Trouble.TOO_SMALL),
        ({"radius_px": 56}, Trouble.TOO_LARGE),
        ({"radius_px": 30}, None),
        ({"table_bgr": OAK}, None),
    ],
)
def test_it_says_what_is_wrong_with_a_hand_s_size_and_nothing_while_all_is_well(changes, trouble):
    sitting = Sitting(replace(SMALL, **changes)).arrive()
    sitting.move((160, 180))
    sitting.wait(1)
    assert sitting.tracker.trouble == trouble


def test_it_says_when_the_fingers_are_outside_the_picture():
    sitting = Sitting().arrive()
    sitting.move((150, 28), 1)
    sitting.wait(1)
    assert sitting.tracker.trouble == Trouble.CUT_OFF


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (7, 5), (33, 40), (121, 161)])
def test_noise_of_any_size_is_no_hand(shape):
    tracker, random = HandTracker(), np.random.default_rng(0)
    hands = [
        tracker.update(random.integers(256, size=(*shape, 3), dtype=np.uint8), i / 30) for i in range(20)
    ]
    assert postures(hands) == {None}


@pytest.mark.parametrize(
    "frame", [None, [[0]], np.zeros((48, 64), np.uint8), np.zeros((48, 64, 3), np.float32)]
)
def test_a_frame_of_another_kind_is_refused(frame):
    with pytest.raises(ValueError, match="8-bit BGR"):
        HandTracker().update(frame, 0)
