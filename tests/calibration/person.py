"""Someone who does what a calibration asks, with a drawn hand, under a camera that may be any way round."""

import functools
import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from gesture_solitaire.calibration.guide import Task
from gesture_solitaire.calibration.profile import Profile, StoredShape
from gesture_solitaire.calibration.route import Station
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.gestures.reach import Reach
from gesture_solitaire.simulation.anatomy import Pose, silhouette
from gesture_solitaire.simulation.desk import Desk, Scene
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.silhouette import measure

SMALL = Scene(size=(320, 240), radius_px=16)
# To the person's right and away from them, in palm radii.
SPOTS = {
    Station.MIDDLE: (0.2, -0.3),
    Station.RIGHT: (3.8, -0.1),
    Station.LEFT: (-3.6, -0.6),
    Station.FAR: (0.3, 2.2),
    Station.NEAR: (-0.2, -2.9),
}
OUTSIDE = (1.0, -15.0)


@dataclass
class Person:
    desk: Desk
    turn_degrees: float = 0
    mirrored: bool = False
    fist: float = 1.0
    """How far they close their hand."""
    fps: float = 15
    spots: dict = field(default_factory=lambda: dict(SPOTS))
    reaction_s: float = 0.6
    travel_s: float = 0.7
    tremor_radii: float = 0.015

    def __post_init__(self):
        self.at, self.grip, self.count = np.array(OUTSIDE), 0.0, 0
        self._step = self._asked_s = self._from = None
        self._random = np.random.default_rng(0)

    @classmethod
    def at_desk(cls, scene=SMALL, **habits):
        return cls(Desk(scene), scene.turn_degrees, **habits)

    @property
    def time_s(self):
        return self.count / self.fps

    def in_frame(self, spot, mirrored=None):
        turn = math.radians(self.turn_degrees)
        right, away = np.array([(math.cos(turn), -math.sin(turn)), (-math.sin(turn), -math.cos(turn))])
        x, y = (spot[0] * right + spot[1] * away) * self.desk.scene.radius_px
        flip = -1 if (self.mirrored if mirrored is None else mirrored) else 1
        return self.size[0] / 2 + flip * x, self.size[1] / 2 + y

    @property
    def size(self):
        return self.desk.table.shape[1::-1]

    def show(self, spot, grip):
        """The next frame."""
        self.at, self.grip = np.array(spot), grip
        picture = self.desk.shoot(
            self.in_frame(spot + self._random.normal(0, self.tremor_radii, 2), False), grip
        )
        self.count += 1
        return Frame(cv2.flip(picture, 1) if self.mirrored else picture, self.time_s, self.count)

    def obey(self, step):
        if step is not self._step:
            self._step, self._asked_s, self._from = step, self.time_s, (self.at, self.grip)
        acted_s = max(self.time_s - self._asked_s - self.reaction_s, 0)
        goal = self.spots[step.place]
        if step.task is Task.ROAM:
            goal = (2.5 * math.sin(1.7 * self.time_s), 1.5 * math.cos(2.3 * self.time_s))
        share = min(acted_s / self.travel_s, 1)
        start, grip = self._from
        wanted = self.fist if step.posture is Posture.CLOSED else 0
        spot = start + (goal - start) * share**2 * (3 - 2 * share)
        return self.show(spot, grip + (wanted - grip) * min(acted_s / 0.2, 1))

    def follow(self, guide, until=lambda guide: guide.outcome, longest_s=60):
        """Do as the guide says. Says whether `until` came true in time."""
        end_s = self.time_s + longest_s
        while not until(guide) and self.time_s < end_s:
            guide.update(self.obey(guide.step))
        return bool(until(guide))


@functools.cache
def some_profile():
    """As a calibration leaves it, without the wait."""
    shapes = tuple(
        StoredShape.of(posture, measure(silhouette(Pose(grip=grip), (128, 128), (64, 68), 16), (64, 68)))
        for posture, grip in zip(Posture, (0, 1), strict=True)
    )
    reach = Reach((0.5, 0.5), (0.5, 0.3))
    return Profile("Ann", shapes, True, True, None, (160.0, 25.0, -20.0), reach)
