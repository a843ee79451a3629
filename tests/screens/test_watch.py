from dataclasses import replace

import numpy as np
import pytest

from gesture_solitaire.pointer import Trigger
from gesture_solitaire.saved.store import Store
from gesture_solitaire.screens.camera import PLAY, choose_camera
from gesture_solitaire.screens.watch import WatchScreen
from tests.support.hand import BlindfoldHand
from tests.support.scripted import SIZE, Script

FPS = 10


@pytest.mark.parametrize("trigger", list(Trigger))
def test_every_trigger_can_leave_it_even_with_the_finder_switched_off(trigger, cameras, monkeypatch):
    cameras.append("Desk")
    hand, store = BlindfoldHand(), Store(None)
    store.save_settings(replace(store.settings, trigger=trigger))

    def steps(script):
        yield from script.click("What it sees")
        yield from script.until(lambda: isinstance(script.screen, WatchScreen) and script.screen.pointer.hand)
        screen = script.screen
        yield from script.keys("f")
        yield from script.wait(3)
        assert (screen.pointer.without, "network" in script.app.tracking.status.hand.votes) == (
            {"finder"},
            True,
        )
        for _ in hand.go(np.divide(screen.bar.buttons[0].box.centre, SIZE)):
            yield
        assert script.screen is screen
        if trigger is Trigger.FIST:
            hand.grip = 1
        elif trigger is not Trigger.DWELL:
            yield from script.keys("space")
        yield from script.until(lambda: script.screen is not screen, turns=3 * FPS)
        yield from script.click("Play by hand")

    with Script(steps, hand.picture, 1 / FPS).playing(store, monkeypatch) as app:
        assert choose_camera(app) == PLAY
