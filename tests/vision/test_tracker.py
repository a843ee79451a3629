"""The tracker on the project's own drawn hand and desk."""

import math
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from gesture_solitaire import HandTracker
from gesture_solitaire.simulation.anatomy import Pose
from gesture_solitaire.simulation.desk import Desk, Scene
from gesture_solitaire.vision.hand import Trouble

SMALL = Scene(size=(320, 240), radius_px=16, noise=1.2)
OAK, WHITE, BLACK = (88, 128, 168), (225, 228, 230), (24, 22, 22)
PALE, BROWN, DARK = (170, 186, 224), (70, 96, 136), (44, 52, 64)
MIDDLE, ELSEWHERE, OUTSIDE = (150, 120), (215, 135), (160, 330)


class Sitting:
    """Someone at the desk. Each action gives what the tracker reported, a frame at a time."""

    def __init__(self, scene=SMALL, fps=30, palm=None):
        self.desk, self.tracker = Desk(scene), HandTracker()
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


def test_it_stays_with_the_hand_that_it_has():
    sitting = Sitting().arrive()
    sitting.move(ELSEWHERE)
    other, bare = Desk(replace(SMALL, pose=Pose(left=True, spread=1), radius_px=19)), sitting.desk.table
    for step in range(60):
        sitting.desk.table = bare.copy()
        other.paint_arm(sitting.desk.table, (70, max(300 - 8 * step, 110)), 0)
        sitting.grip = float(step > 30)
        sitting.palm = None if step == 50 else ELSEWHERE  # as if blurred away
        assert math.dist(sitting.see().palm, ELSEWHERE) < 12


@pytest.mark.parametrize("target", [(150, 14), (150, 262), (6, 120)])
def test_fingers_that_leave_the_picture_are_not_a_fist(target):
    sitting = Sitting().arrive()
    hands = sitting.move(target, 2) + sitting.wait(1)
    assert "closed" not in postures(hands)
    assert [hand for hand in hands if hand][-1].at_edge


@pytest.mark.parametrize(
    ("changes", "trouble"),
    [
        ({"radius_px": 5.5}, Trouble.TOO_SMALL),
        ({"radius_px": 40}, Trouble.TOO_LARGE),
        ({"table_bgr": (116, 146, 190), "shadow": 0}, Trouble.LIKE_TABLE),
        ({"table_bgr": (9, 9, 9), "skin_bgr": (17, 22, 36)}, Trouble.TOO_DARK),
    ],
)
def test_it_says_why_tracking_is_poor(changes, trouble):
    sitting = Sitting(replace(SMALL, **changes)).arrive()
    sitting.move((160, 150))
    sitting.wait(1)
    assert sitting.tracker.trouble == trouble


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (7, 5), (33, 40), (121, 161)])
def test_noise_of_any_size_is_no_hand(shape):
    tracker, random = HandTracker(), np.random.default_rng(0)
    hands = [
        tracker.update(random.integers(256, size=(*shape, 3), dtype=np.uint8), i / 30) for i in range(20)
    ]
    assert postures(hands) == {None}


@pytest.mark.parametrize("frame", [np.zeros((48, 64), np.uint8), np.zeros((48, 64, 3), np.float32)])
def test_a_frame_of_another_kind_is_refused(frame):
    with pytest.raises(ValueError, match="8-bit BGR"):
        HandTracker().update(frame, 0)
