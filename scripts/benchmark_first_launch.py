"""From a first launch to the first card moved by hand, in a real window, with the drawn person as the camera.

    xvfb-run -s "-screen 0 1600x1000x24" python scripts/benchmark_first_launch.py

No option is given, and no key or mouse is touched. The person takes a second to take in each screen.
"""

# ruff: noqa: E402 (the clock starts before the imports)
import os
import tempfile
import time

STARTED_S = time.monotonic()

from unittest.mock import patch

import numpy as np

from gesture_solitaire import cli
from gesture_solitaire.app.demo import FACING_SCENE
from gesture_solitaire.app.loop import Loop
from gesture_solitaire.klondike.moves import TURN
from gesture_solitaire.pointer import CameraView
from gesture_solitaire.screens import camera, play
from gesture_solitaire.simulation.arm import FPS, Arm, Body, pause
from gesture_solitaire.simulation.player import Player, winning_plan
from gesture_solitaire.simulation.room import Room
from gesture_solitaire.ui.window import Closed


class Newcomer:
    """Stands in for the computer's only camera."""

    label = remembered = name = "Laptop camera"

    def __init__(self):
        self.game = self.screen = None
        scene = FACING_SCENE
        self._room = Room(scene)
        self._arm = Arm(0, scene.radius_px, scene.size, np.random.default_rng(0), Body(CameraView.FACING))

    def pictures(self):
        due_s = time.monotonic()
        for picture in self._film():
            due_s = max(due_s + 1 / FPS, time.monotonic())
            time.sleep(max(due_s - time.monotonic(), 0))
            yield picture

    def _film(self):
        for _ in self._press_play():
            yield self._room.shoot(self._arm.palm(), self._arm.grip)
        say("The table shows")
        table = self.game.session.table
        plan = winning_plan(table.game)
        for frame in Player(table, plan, self._arm).film(self._room.shoot):
            if any(not played.automatic and played.move != TURN for played in table.log):
                break
            yield frame.bgr
        say(f"A card is moved, after {sum(played.move == TURN for played in table.log)} turns of the stock")
        self.game.app.loop.post(Closed())
        while True:
            yield self._room.shoot(None)

    def _press_play(self):
        yield from pause(1)
        form = self.screen
        yield from self._arm.enter()
        while form.status.pointer is None:
            yield
        say("The hand has the pointer")
        button = next(each for each in form.page.whole.buttons if each.label == "Play by hand")
        while not button.box.holds(at := np.multiply(form.status.pointer, form.page.size)):
            yield from self._arm.stroke(tuple(np.subtract(button.box.centre, at) / form.page.size))
            yield from pause(0.25)
        yield from self._arm.squeeze(1)
        while not form.is_done:
            yield
        yield from self._arm.squeeze(0)


def say(words):
    print(f"{time.monotonic() - STARTED_S:5.1f} s  {words}", flush=True)


def main():
    person, run, start_camera = Newcomer(), Loop.run, play.Play.start_camera

    def noting_the_screen(loop, screen):
        person.screen = screen
        run(loop, screen)

    def noting_the_game(game, *arguments):
        person.game = game
        start_camera(game, *arguments)

    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, GESTURE_SOLITAIRE_HOME=home, SDL_AUDIODRIVER="dummy"),
        patch.multiple(camera, list_cameras=lambda: [person], Webcam=lambda name: person),
        patch.object(play, "list_cameras", lambda: [person]),
        patch.object(play.Play, "start_camera", noting_the_game),
        patch.object(Loop, "run", noting_the_screen),
    ):
        cli.main([])


if __name__ == "__main__":
    main()
