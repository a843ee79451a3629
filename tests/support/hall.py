"""A kiosk in a drawn hall: the real loop, tracker and drawing, on a simulated clock."""

from dataclasses import replace
from itertools import chain

import numpy as np

from gesture_solitaire.app import loop, tracking
from gesture_solitaire.app.demo import SCENE
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.capture.devices import Webcam
from gesture_solitaire.screens.kiosk import Invitation, open_kiosk
from gesture_solitaire.simulation.arm import FPS, Arm, pause
from gesture_solitaire.simulation.desk import Desk
from gesture_solitaire.simulation.player import Player, winning_plan
from tests.support.scripted import Script, ScriptedCamera

SKINS_BGR = ((150, 176, 226), (122, 152, 204), (84, 112, 160), (52, 70, 104))


class Hall(Script):
    """Its generators are the things that happen there."""

    def __init__(self, steps, seed=0):
        self.random = np.random.default_rng(seed)
        self.desks = [Desk(replace(SCENE, skin_bgr=skin, table_bgr=(112, 104, 88))) for skin in SKINS_BGR]
        self.desk, self.light, self.hand, self.kiosk = self.desks[0], (1.0, 1.0, 1.0), (None, 0), None
        super().__init__(steps, self._shoot, 1 / FPS)

    def open(self, store, monkeypatch):
        monkeypatch.setattr(tracking, "Camera", ScriptedCamera)
        monkeypatch.setattr(loop, "BUSY_POLL_S", 0)
        monkeypatch.setattr(loop, "IDLE_POLL_S", 0)
        with open_kiosk(loop.Loop(self, lambda: self.now_s), store, Profile()) as self.kiosk:
            self.app = self.kiosk.app
            self.app.use_camera(Webcam("Hall"))
            self.kiosk.run()

    @property
    def is_inviting(self):
        return isinstance(self.kiosk.screen, Invitation)

    def empty(self, seconds, every_s=1.0):
        """To save time, an empty hall is filmed only so often."""
        self.hand, self.turn_s = (None, 0), every_s
        yield from self.wait(round(seconds / every_s))
        self.turn_s = 1 / FPS

    def change_light(self):
        self.light = tuple((self.random.uniform(0.55, 1.25) * self.random.uniform(0.9, 1.1, 3)).tolist())

    def pass_by(self):
        self.desk, row = self.random.choice(self.desks), self.random.uniform(150, 400)
        for column in np.linspace(-100, 740, self.random.integers(10, 24)):
            self.hand = (column, row), 0
            yield
        self.hand = None, 0
        yield from pause(0.6)

    def visit(self, moves):
        """Returns the table that the visitor got, if any, and whether it began with the lesson."""
        self.desk = self.random.choice(self.desks)
        arm = Arm(0, SCENE.radius_px, SCENE.size, self.random)
        for _ in chain(arm.enter(), *(arm.stroke((0.2 * (-1) ** wave, 0)) for wave in range(12))):
            self.hand = arm.palm(), 0
            yield
            if not self.is_inviting:
                break
        else:
            return None, False
        table = self.kiosk.screen.table
        has_lesson = table.view.lesson is not None
        for frame in Player(table, winning_plan(table.game), arm).film(lambda *hand: hand):
            self.hand = frame.bgr
            yield
            if sum(not played.automatic for played in table.log) >= moves or self.is_inviting:
                break
        return table, has_lesson

    def _shoot(self):
        self.desk.light = self.light
        return self.desk.shoot(*self.hand)
