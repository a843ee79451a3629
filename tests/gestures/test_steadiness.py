"""The drawn hand through the real tracker, measured in a window of 1280x800."""

import math

import numpy as np
import pytest

from gesture_solitaire import HandTracker
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.gestures.control import HandControl
from gesture_solitaire.gestures.reach import Reach
from gesture_solitaire.pointer import Action
from gesture_solitaire.simulation.desk import Desk, Scene

WINDOW = (1280, 800)


class Rig:
    def __init__(self, scene):
        self.desk, self.reach = Desk(scene), Reach.over_desk(scene.turn_degrees, scene.radius_px, scene.size)
        self.tracker, self.control, self.time_s = HandTracker(), HandControl(self.reach), 0
        for _ in range(10):
            self.see(None)
        self.glide((640, 1400), (640, 400), 15)
        self.glide((640, 400), (640, 400), 20)

    def see(self, at, grip=0):
        size = self.desk.scene.size
        frame = self.desk.shoot(at and self.reach.to_frame(np.divide(at, WINDOW), size), grip)
        self.time_s += 1 / 30
        events = self.control.update(self.tracker.update(frame, self.time_s), size, self.time_s)
        return np.multiply(events[-1].position, WINDOW) if events else None

    def glide(self, start, end, frames, grip=0):
        return [self.see(tuple(at), grip) for at in np.linspace(start, end, frames)]


@pytest.fixture(
    params=[Scene(), Scene(turn_degrees=180, radius_px=24, noise=4), Scene(size=(1280, 720), radius_px=60)],
    ids=["usual", "small and grainy", "720p"],
)
def rig(request):
    return Rig(request.param)


def test_the_pointer_is_still_at_rest_and_through_a_squeeze(rig):
    resting = rig.glide((640, 400), (640, 400), 30)
    assert math.hypot(*np.std(resting, axis=0)) < 1.5
    squeezing = [rig.see((640, 400), grip) for grip in [0.3, 0.7, *[1] * 12, 0.7, 0.3, *[0] * 12]]
    assert max(math.dist(at, resting[-1]) for at in squeezing) < 10


def test_the_pointer_keeps_up(rig):
    moving = rig.glide((640, 400), (930, 400), 30)[-1]  # 300 px a second
    arrived = rig.glide((930, 400), (930, 400), 20)[-1]
    assert math.dist(moving, arrived) / 300 < 0.04
    assert math.dist(arrived, (930, 400)) < 60


@pytest.mark.parametrize(("clip", "start", "closings"), [("green-screen", 0, 2), ("white-left", 440, 5)])
def test_each_real_closing_is_one_grab(shared, clip, start, closings):
    tracker, control, grabs = HandTracker(), HandControl(), 0
    with open_footage(shared / "footage" / "clips" / f"{clip}.mp4") as footage:
        for frame in footage:
            hand = tracker.update(frame.bgr, frame.time_s)
            events = control.update(hand, frame.bgr.shape[1::-1], frame.time_s)
            grabs += frame.index >= start and any(event.action is Action.PRESS for event in events)
    assert grabs == closings
