import math
import sys
from dataclasses import replace

import cv2
import pytest

from gesture_solitaire.calibration.guide import STEPS, Guide
from gesture_solitaire.calibration.profile import Profile, StoredShape
from gesture_solitaire.calibration.route import Station
from gesture_solitaire.calibration.sample import Flaw
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.gestures.tremor import Tremor
from gesture_solitaire.gestures.tuning import Tuning
from gesture_solitaire.pointer import CameraView, Trigger
from gesture_solitaire.simulation.anatomy import Pose
from gesture_solitaire.vision.hand import Posture
from tests.calibration.person import OUTSIDE, SMALL, SPOTS, Person

STUBBY = Pose(finger_length=0.95, spread=0, thumb=0)
SPIDERY = Pose(finger_length=2.9, thumb_length=2.2, thumb=1.4, spread=1.8)
LOOSE_FIST = Pose(finger_length=2.2, fist_length=1.4, spread=0)
FIRST_FIST = next(number for number, step in enumerate(STEPS) if step.posture is Posture.CLOSED)


def calibrated(person, base=None, **tuning):
    guide = Guide(base or Profile("Ann"), Tuning(**tuning))
    assert person.follow(guide), (guide.step, guide.advice)
    return guide.outcome


def at_step(number):
    person, guide = Person.at_desk(), Guide(Profile("Ann"))
    assert person.follow(guide, until=lambda guide: guide.number == number)
    return person, guide


def hold(person, guide, spot, grip, seconds=2.4, lens=lambda picture: picture):
    start = person.at
    for count in range(round(seconds * person.fps)):
        frame = person.show(start + (spot - start) * min(count / 8, 1), grip)
        guide.update(replace(frame, bgr=lens(frame.bgr)))


def share_read_rightly(profile, person):
    """In play afterwards, at places that the calibration did not visit."""
    tracker, right = profile.tracker(), []
    for count in range(130):
        is_closed = count // 30 % 2 == 1
        spot = OUTSIDE if count < 5 else (2 * math.cos(count / 9), math.sin(count / 7) - 1)
        frame = person.show(spot, person.fist * is_closed)
        hand = tracker.update(frame.bgr, frame.time_s)
        if count % 30 > 10:
            right.append(hand is not None and (hand.posture is Posture.CLOSED) == is_closed)
    return sum(right) / len(right)


def assert_maps_as_the_person_sees_it(reach, person):
    """Each of their four furthest places points at, or a little past, its own edge of the window."""
    for place, axis, side in (("right", 0, 1), ("left", 0, -1), ("far", 1, -1), ("near", 1, 1)):
        share = reach.to_window(person.in_frame(person.spots[place]), person.size)
        assert 0.35 < side * (share[axis] - 0.5) < 0.9
        assert abs(share[1 - axis] - 0.5) < 0.3


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_it_learns_which_way_round_the_camera_is_in_about_half_a_minute(turn, mirrored):
    person = Person.at_desk(replace(SMALL, turn_degrees=turn), mirrored=mirrored, fps=10)
    profile = calibrated(person).profile
    assert person.time_s < 33
    assert profile.reach.mirrored == mirrored
    assert_maps_as_the_person_sees_it(profile.reach, person)
    assert [shape.posture for shape in profile.shapes] == [Posture.OPEN] * 5 + [Posture.CLOSED] * 5
    assert profile.skin_tone[1] > 10 > -10 > profile.skin_tone[2]


def test_the_same_frames_give_the_same_profile():
    assert calibrated(Person.at_desk(fps=6)) == calibrated(Person.at_desk(fps=6))


@pytest.mark.parametrize("pose", [STUBBY, SPIDERY, LOOSE_FIST])
def test_a_hand_unlike_the_shipped_templates_is_learned(pose):
    scene = replace(SMALL, pose=pose)
    outcome = calibrated(Person.at_desk(scene))
    assert outcome.marks["own"].margin > outcome.marks["shipped"].margin + 0.1
    assert share_read_rightly(outcome.profile, Person.at_desk(scene)) > 0.95


def test_a_profile_that_misreads_the_hand_loses_to_the_shipped_templates():
    shapes = calibrated(Person.at_desk(fps=6)).profile.shapes
    other = dict(zip(Posture, reversed(Posture), strict=True))
    swapped = tuple(StoredShape(other[shape.posture], shape.bits) for shape in shapes)
    outcome = calibrated(Person.at_desk(), Profile("Ann", swapped, uses_own=True, uses_shipped=False))
    assert outcome.marks["before"].accuracy["vote"] < 0.1
    assert outcome.winner == "shipped"
    assert share_read_rightly(outcome.profile, Person.at_desk()) > 0.95


def test_adding_keeps_the_earlier_templates():
    first = calibrated(Person.at_desk(fps=6)).profile
    second = calibrated(Person.at_desk(replace(SMALL, pose=STUBBY)), first).profile
    assert second.shapes[:10] == first.shapes
    assert len(second.shapes) == 20


@pytest.mark.parametrize(
    ("number", "spot", "grip", "flaw"),
    [
        (0, SPOTS[Station.MIDDLE], 1, Flaw.NOT_OPEN),
        (1, SPOTS[Station.RIGHT], 1, Flaw.NOT_OPEN),
        (3, (0, 5.6), 0, Flaw.CLIPPED),
        (FIRST_FIST, SPOTS[Station.NEAR], 0, Flaw.NOT_CLOSED),
    ],
)
def test_a_bad_template_is_shown_and_turned_down_with_the_reason(number, spot, grip, flaw):
    person, guide = at_step(number)
    hold(person, guide, spot, grip)
    assert (guide.number, guide.advice) == (number, flaw)
    assert guide.refused is not None
    assert person.follow(guide, until=lambda guide: guide.number > number, longest_s=4)


def test_a_blurred_hand_is_turned_down():
    person, guide = at_step(1)
    hold(person, guide, SPOTS[Station.RIGHT], 0, lens=lambda picture: cv2.GaussianBlur(picture, (0, 0), 3.5))
    assert (guide.number, guide.advice) == (1, Flaw.BLURRED)


def test_nothing_is_taken_from_a_moving_hand_or_twice_at_one_place():
    person, guide = at_step(1)
    hold(person, guide, SPOTS[Station.MIDDLE], 0, seconds=5)
    assert "further" in guide.advice
    for count in range(60):
        guide.update(person.show((min(count / 4, 3.5), 1.5 * math.sin(count / 2)), 0))
    assert guide.number == 1


@pytest.mark.parametrize("share", [0.45, 0.2])
def test_a_short_reach_is_accepted_after_a_wait(share):
    person = Person.at_desk(spots={place: (share * x, share * y) for place, (x, y) in SPOTS.items()}, fps=6)
    assert_maps_as_the_person_sees_it(calibrated(person, trigger=Trigger.KEY).profile.reach, person)


@pytest.mark.parametrize("tremor_radii", [0.005, 0.15])
def test_a_shaky_hand_gets_through_and_is_steadied_from_the_start(tremor_radii):
    profile = calibrated(Person.at_desk(tremor_radii=tremor_radii), trigger=Trigger.DWELL).profile
    assert Tremor(profile.tremor_radii).steadying == (tremor_radii > 0.1)
    assert profile.shapes == ()


def test_a_hand_that_closes_a_third_of_the_way_gets_a_grip_of_its_own():
    scene = replace(SMALL, radius_px=20, size=(400, 300))
    outcome = calibrated(Person.at_desk(scene, fist=1 / 3, fps=10))
    assert outcome.winner == "own grip"
    assert share_read_rightly(outcome.profile, Person.at_desk(scene, fist=1 / 3)) > 0.95


def test_a_hand_that_cannot_close_is_offered_resting():
    outcome = calibrated(Person.at_desk(fist=0, fps=6))
    assert outcome.needs_resting
    assert outcome.profile.reach


def test_before_a_facing_camera_it_starts_wherever_the_hand_is_raised():
    spots = {place: (4.5 + x / 2, y / 2 - 1) for place, (x, y) in SPOTS.items()}
    person, guide = (
        Person.at_desk(spots=spots, mirrored=True, fps=6),
        Guide(Profile(), Tuning(CameraView.FACING)),
    )
    assert (guide.words[0], guide.target) == ("Raise your open hand", None)
    assert person.follow(guide)
    assert guide.outcome.profile.reach.view is CameraView.FACING
    assert_maps_as_the_person_sees_it(guide.outcome.profile.reach, person)


def test_it_says_when_the_hand_has_gone_and_goes_on_when_it_returns():
    person, guide = at_step(FIRST_FIST + 1)
    hold(person, guide, OUTSIDE, 1, seconds=4)
    assert "No hand" in guide.advice
    assert person.follow(guide)


def test_a_change_of_picture_size_starts_it_again():
    person, guide = at_step(3)
    guide.update(Frame(cv2.resize(person.desk.table, (160, 120)), person.time_s + 0.1, 0))
    assert guide.number == 0
    assert not guide.taken[Posture.OPEN]


def test_a_photographed_hand(shared, monkeypatch):
    monkeypatch.syspath_prepend(shared / "judge")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    import stage

    files = (
        min((shared / "footage" / part).iterdir())
        for part in ("tables/wood", "cutouts/open", "cutouts/closed")
    )
    person = Person(stage.Stage(stage.Scene(*files, tone="monk7", edge="top")), 180, mirrored=True, fps=10)
    outcome = calibrated(person)
    assert_maps_as_the_person_sees_it(outcome.profile.reach, person)
    assert outcome.marks[outcome.winner].accuracy["vote"] > 0.95
