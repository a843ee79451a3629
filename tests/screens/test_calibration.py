from dataclasses import replace

import numpy as np
import pytest

from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.capture.devices import Webcam
from gesture_solitaire.capture.source import State, Status
from gesture_solitaire.saved.store import Store
from gesture_solitaire.screens.calibration import GIVE_UP_S, GuideForm, OutcomeForm
from gesture_solitaire.screens.profiles import calibrate
from tests.calibration.person import OUTSIDE, SMALL, Person, some_profile
from tests.support.scripted import SIZE, TURN_S, Script


class Sitting:
    def __init__(self, monkeypatch):
        self.person = Person.at_desk(replace(SMALL, turn_degrees=180), mirrored=True, fps=1 / TURN_S)
        self.store = Store(None)
        self.pose = (OUTSIDE, 0)
        self._monkeypatch = monkeypatch

    def run(self, steps):
        self.script = Script(steps, self._film)
        with self.script.playing(self.store, self._monkeypatch) as self.app:
            self.app.tracking.use_camera(Webcam("Desk"))
            calibrate(self.app)
        return Profiles(self.store)

    def finish(self):
        yield from self.script.until(lambda: isinstance(self.script.screen, OutcomeForm))

    def _film(self):
        screen = self.script.screen
        is_guided = isinstance(screen, GuideForm)
        return (self.person.obey(screen.guide.step) if is_guided else self.person.show(*self.pose)).bgr


@pytest.fixture
def sitting(monkeypatch):
    return Sitting(monkeypatch)


def test_a_new_player_needs_only_their_hand(sitting):
    def steps(script):
        sitting.pose = ((0, 0), 0)
        yield from sitting.finish()
        spot = np.zeros(2)
        for _ in range(40):  # they steer by the pointer, as a player does
            yield
            if pointer := script.screen.controller.cursor.at:
                spot += (np.divide(pointer, SIZE) - script.share_of("Keep it")) * (-1, 1)
            else:
                spot += 0.1
            sitting.pose = spot.copy(), 0
        sitting.pose = spot, 1
        yield from script.until(lambda: False, turns=10)

    chosen = sitting.run(steps).chosen
    assert (chosen.name, chosen.reach.mirrored) == ("Player 1", True)
    assert sitting.app.tracking.profile == chosen


@pytest.mark.parametrize("way", ["escape", "close", "at the end"])
def test_cancelling_changes_nothing(sitting, home, way):
    def steps(script):
        yield from script.until(lambda: script.screen.guide.number == 2)
        if way == "at the end":
            yield from sitting.finish()
            yield from script.click("Cancel")
        elif way == "escape":
            yield from script.keys("escape")
        assert way == "close", "it did not end"

    sitting.run(steps)
    assert not home.exists()
    assert (sitting.store.settings, sitting.app.tracking.profile) == (Store(None).settings, Profile())


def test_a_hand_cancels_by_staying_away(sitting):
    def steps(script):
        yield from script.until(lambda: script.screen.guide.number == 2)
        sitting.person.obey = lambda step: sitting.person.show(OUTSIDE, 0)
        yield from script.until(lambda: False, turns=400)

    assert sitting.run(steps).chosen is None
    assert GIVE_UP_S < sitting.person.time_s < 2 * GIVE_UP_S


def test_it_waits_for_a_lost_camera_and_adds_to_the_chosen_profile(sitting):
    profiles = Profiles(sitting.store)
    profiles.save(some_profile())
    profiles.choose("Ann")

    def steps(script):
        camera = sitting.app.tracking.camera
        yield from script.click("Calibrate again")
        yield from script.until(lambda: script.screen.guide.number == 3)
        working, camera.status = camera.status, Status(State.UNPLUGGED, "It is unplugged.")
        yield from script.until(lambda: script.screen.status.message == "It is unplugged.", turns=4)
        camera.status = working
        yield from sitting.finish()
        yield from script.click("Keep it")

    (profile,) = sitting.run(steps)
    assert profile.shapes[:2] == some_profile().shapes
    assert profile.reach.mirrored


def test_profiles_are_chosen_renamed_and_deleted_on_screen(sitting):
    for name in "ABCDEF":
        Profiles(sitting.store).save(replace(some_profile(), name=name))

    def steps(script):
        yield from script.click("More (2 of 2)", "More (1 of 2)", "E", "Delete", "Keep it")
        yield from script.click("F", "Delete", "Delete it", "E", "Rename")
        yield from script.type("ve")
        yield from script.keys("space", "return")
        yield from script.click("Back to the game")

    profiles = sitting.run(steps)
    assert [profile.name for profile in profiles] == [*"ABCD", "Eve"]
    assert profiles.chosen.name == sitting.app.tracking.profile.name == "Eve"
