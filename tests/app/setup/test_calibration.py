from dataclasses import replace

import numpy as np
import pytest

from gesture_solitaire.app.setup.calibration import calibrate
from gesture_solitaire.app.setup.calibration_forms import GuideForm, OutcomeForm
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.capture.source import State, Status
from gesture_solitaire.saved.store import Store
from gesture_solitaire.table.inputs import Key
from gesture_solitaire.ui.setup.calibration_pages import GIVE_UP_S
from gesture_solitaire.ui.sound import Sounds
from gesture_solitaire.ui.window import Typed
from tests.calibration.person import OUTSIDE, SMALL, Person, some_profile
from tests.calibration.window import SIZE, ScriptedCamera, ScriptedLoop


class Sitting:
    def __init__(self):
        self.person = Person.at_desk(replace(SMALL, turn_degrees=180), mirrored=True, fps=8)
        self.camera = ScriptedCamera(self._film)
        self.store = Store(None)
        self.pose = (OUTSIDE, 0)

    def run(self, script):
        self.loop = ScriptedLoop(script, lambda: self.person.time_s)
        calibrate(self.loop, self.camera, self.store, Sounds())
        return Profiles(self.store)

    def finish(self):
        yield from self.loop.until(lambda: isinstance(self.loop.screen, OutcomeForm))

    def _film(self):
        screen = self.loop.screen
        return (
            self.person.obey(screen.guide.step)
            if isinstance(screen, GuideForm)
            else self.person.show(*self.pose)
        )


@pytest.fixture
def sitting():
    return Sitting()


def test_a_new_player_needs_only_their_hand(sitting):
    def script(loop):
        sitting.pose = ((0, 0), 0)
        yield from sitting.finish()
        spot = np.zeros(2)
        for _ in range(40):  # they steer by the pointer, as a player does
            yield
            if pointer := loop.screen.hand_at:
                spot += (np.divide(pointer, SIZE) - loop.share_of("Keep it")) * (-1, 1)
            else:
                spot += 0.1
            sitting.pose = spot.copy(), 0
        sitting.pose = spot, 1
        yield from loop.until(lambda: False, turns=10)

    chosen = sitting.run(script).chosen
    assert not sitting.loop.is_closed
    assert (chosen.name, chosen.reach.mirrored) == ("Player 1", True)


@pytest.mark.parametrize("way", ["escape", "close", "at the end"])
def test_cancelling_changes_nothing(sitting, home, way):
    def script(loop):
        yield from loop.until(lambda: loop.screen.guide.number == 2)
        if way == "at the end":
            yield from sitting.finish()
            loop.click("Cancel")
        elif way == "escape":
            loop.screen.handle(Key("escape", 0))
        if way != "close":
            yield
            raise AssertionError("it did not end")

    sitting.run(script)
    assert not home.exists()
    assert sitting.store.settings == Store(None).settings


def test_a_hand_cancels_by_staying_away(sitting):
    def script(loop):
        yield from loop.until(lambda: loop.screen.guide.number == 2)
        sitting.person.obey = lambda step: sitting.person.show(OUTSIDE, 0)
        yield from loop.until(lambda: False, turns=400)

    assert sitting.run(script).chosen is None
    assert not sitting.loop.is_closed
    assert GIVE_UP_S < sitting.person.time_s < 2 * GIVE_UP_S


def test_it_waits_for_a_lost_camera_and_adds_to_the_chosen_profile(sitting):
    profiles = Profiles(sitting.store)
    profiles.save(some_profile())
    profiles.choose("Ann")

    def script(loop):
        loop.click("Calibrate again")
        yield
        yield from loop.until(lambda: loop.screen.guide.number == 3)
        working, sitting.camera.status = sitting.camera.status, Status(State.UNPLUGGED, "It is unplugged.")
        yield
        assert loop.screen.status.message == "It is unplugged."
        sitting.camera.status = working
        yield from sitting.finish()
        loop.click("Keep it")
        yield

    (profile,) = sitting.run(script)
    assert profile.shapes[:2] == some_profile().shapes
    assert profile.reach.mirrored


def test_profiles_are_chosen_renamed_and_deleted_on_screen(sitting):
    for name in "ABCDEF":
        Profiles(sitting.store).save(replace(some_profile(), name=name))

    def script(loop):
        for label in (
            "More (2 of 2)",
            "More (1 of 2)",
            "E",
            "Delete",
            "Keep it",
            "F",
            "Delete",
            "Delete it",
            "E",
            "Rename",
        ):
            loop.click(label)
        yield
        loop.screen.handle(Typed("ve"))
        loop.screen.handle(Key("return", 0))
        yield
        loop.click("Back to the game")
        yield

    profiles = sitting.run(script)
    assert [profile.name for profile in profiles] == [*"ABCD", "Eve"]
    assert profiles.chosen.name == "Eve"
