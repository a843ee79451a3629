"""Resting, a key, scanning, and a mouse that is not handled neatly."""

import pytest

from gesture_solitaire.pointer import Action, CameraView, Device, Trigger
from gesture_solitaire.table.inputs import CameraFound
from tests.table.sitter import Sitter

# The 9 of hearts may go on either black 10, and the 4 of spades only on the 5 of diamonds.
CHOICE = "2d 9H / 3d TS / 4d TC / 7d 4S / 8d 5D / 3c AH / | 2C KD | | | 0"
NOWHERE = (500, 760)


def words(sitter):
    view = sitter.table.view
    panel = view.panel or view.lesson
    return " ".join(label.text for label in (*(panel.labels if panel else ()), view.caption) if label)


@pytest.mark.parametrize(("seconds", "drift_px"), [(0.1, 0), (1.2, 0), (5, 0), (0.1, 25), (1.2, 25)])
def test_a_slow_or_drifting_click_counts(seconds, drift_px):
    sitter = Sitter(CHOICE, Device.MOUSE)
    sitter.grab("4")
    sitter.wait(seconds)
    sitter.do(Action.MOVE, (sitter.at[0] - drift_px, sitter.at[1]))
    sitter.do(Action.RELEASE)
    assert sitter.made == "45"


@pytest.mark.parametrize(
    ("clicks", "made"), [("12", "12"), ("13", "13"), ("11", "12"), ("15", ""), ("45", "45"), ("456", "45 6F")]
)
def test_a_click_on_a_card_and_then_on_its_place(clicks, made):
    sitter = Sitter(CHOICE, Device.MOUSE)
    for place in clicks:
        sitter.point(place)
        sitter.squeeze(0.1)
        sitter.wait(0.5)
    assert (sitter.made, sitter.table.carry) == (made, None)


def test_escape_puts_a_clicked_card_back_and_does_no_more():
    sitter = Sitter(CHOICE, Device.MOUSE)
    sitter.point("1")
    sitter.squeeze()
    sitter.keys("escape")
    assert (sitter.made, sitter.table.carry, sitter.page) == ("", None, None)


@pytest.mark.parametrize("device", Device)
@pytest.mark.parametrize("dwell_s", [0.5, 2])
def test_resting_carries_and_a_longer_rest_sends(device, dwell_s):
    sitter = Sitter(CHOICE, device, trigger=Trigger.DWELL, dwell_s=dwell_s)
    sitter.point("1")
    sitter.stay(0.8 * dwell_s)
    assert (sitter.table.carry, bool(sitter.table.cursor.ring)) == (None, True)
    sitter.stay(0.5 * dwell_s)
    sitter.carry_to(sitter.where("3"))
    sitter.stay(10)
    sitter.point("6")
    sitter.stay(20)
    assert sitter.made == "13 6F"


@pytest.mark.parametrize("device", Device)
def test_a_resting_player_can_stop_and_think(device):
    sitter = Sitter(CHOICE, device, trigger=Trigger.DWELL)

    def rest_on(*places):
        for place in places:
            sitter.do(
                Action.MOVE, sitter.where(place) if len(place) == 1 else sitter.button(place).box.centre
            )
            sitter.stay(5)

    rest_on("Stop and think", "6", "T", "Menu")
    assert (sitter.made, sitter.page) == ("", None)
    rest_on("Play on", "6")
    assert sitter.made == "6F"


@pytest.mark.parametrize("switch", ["space", "return", "mouse"])
def test_a_key_grabs_where_the_hand_points(switch):
    sitter = Sitter(CHOICE, trigger=Trigger.KEY)

    def press():
        at = sitter.at
        if switch == "mouse":
            for action in (Action.MOVE, Action.PRESS, Action.RELEASE):
                sitter.do(action, NOWHERE, Device.MOUSE)
        else:
            sitter.keys(switch)
        sitter.do(Action.MOVE, at)
        sitter.stay(3)

    sitter.point("1")
    sitter.squeeze()
    press()
    sitter.carry_to(sitter.where("3"))
    press()
    sitter.point("6")
    press()
    press()
    sitter.point("T")
    press()
    assert (sitter.made, sitter.table.exercise.counted.grabs) == ("13 6F T", 3)


@pytest.mark.parametrize("by_squeeze", [False, True])
def test_scanning_offers_moves_and_then_buttons(by_squeeze):
    sitter, seen = Sitter(CHOICE, trigger=Trigger.SCAN), []
    while (name := sitter.table.cursor.lit.name) != "Menu":
        seen.append(name)
        sitter.wait(sitter.table.next_due_s - sitter.now_s + 0.001)
    assert seen[:2] == ["T", "6F"]  # the last move was a turn
    assert {"12", "13", "45", "T", "Hint"} <= set(seen)
    sitter.squeeze() if by_squeeze else sitter.keys("space")
    assert sitter.page == "Gesture Solitaire"


def test_a_player_with_no_fist_finds_resting_from_the_lesson():
    sitter = Sitter(CHOICE)
    sitter.give(CameraFound(True))
    sitter.do(Action.MOVE, sitter.button("No fist? Rest here").box.centre)
    sitter.stay(2.5)
    sitter.point("1")
    assert sitter.table.settings.trigger is Trigger.DWELL
    assert "Keep still" in words(sitter)


@pytest.mark.parametrize("trigger", Trigger)
@pytest.mark.parametrize("view", CameraView)
def test_the_lesson_and_the_help_speak_of_what_is_in_use(view, trigger):
    sitter = Sitter(CHOICE, trigger=trigger)
    sitter.table.see_view(view)
    sitter.give(CameraFound(True))
    said = words(sitter)
    sitter.point("1")
    said += words(sitter)
    sitter.keys("f1")
    said = (said + words(sitter)).lower()
    assert ("fist" in said) == (trigger is Trigger.FIST)
    assert ("raise" in said) == (view is CameraView.FACING and trigger is not Trigger.SCAN)
