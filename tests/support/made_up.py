"""Hands without pictures, for what lies between the tracker and the table."""

import math

import numpy as np

from gesture_solitaire.gestures.control import HandControl
from gesture_solitaire.gestures.reach import Reach
from gesture_solitaire.gestures.tuning import Tuning
from gesture_solitaire.pointer import Action
from gesture_solitaire.vision.hand import Hand, Posture

FRAME, RADIUS_PX = (640, 480), 30
MIDDLE = (320, 250)
REACH = Reach.over_desk(0, RADIUS_PX, FRAME)


def made_up_hand(place, grip, direction=(0, -1), radius_px=RADIUS_PX, **more):
    """Like a real one, its palm's centre slips towards the knuckles as it closes."""
    place, direction = np.array(place), np.array(direction)
    palm = tuple(place + 0.45 * grip * radius_px * direction)
    return Hand(
        posture=Posture.CLOSED if grip > 0.7 else Posture.OPEN,
        palm=palm,
        radius_px=radius_px,
        direction=tuple(direction),
        wrist=(palm, palm),
        outline=np.array([place + (2.8 - 1.3 * grip) * radius_px * direction, place]),
        votes={},
        openness=1 - grip,
        at_edge=False,
        **more,
    )


class Visitor:
    def __init__(self, reach=REACH, degrees=0, fps=30, has_flow=False, **tuning):
        self.control, self.fps = HandControl(reach, Tuning(**tuning)), fps
        self.direction = -np.array([math.sin(math.radians(degrees)), math.cos(math.radians(degrees))])
        self.palm, self.grip, self.radius_px = np.array(MIDDLE, float), 0, RADIUS_PX
        self.front, self.face, self.shakes = 0.0, -5.0, None
        self.events, self.time_s = [], 0
        self._has_flow, self._last = has_flow, None

    @property
    def acts(self):
        return " ".join(event.action for event in self.events if event.action is not Action.MOVE)

    @property
    def pointer(self):
        return np.array(self.events[-1].position)

    def hand(self):
        before, self._last = self._last, self.palm + (next(self.shakes) if self.shakes else 0)
        flow = tuple(self._last - before) if self._has_flow and before is not None else None
        return made_up_hand(
            self._last, self.grip, self.direction, self.radius_px, front=self.front, flow=flow
        )

    def do(self, seconds, by=(0, 0), grip=None, seen=True, zoom=1):
        count, middle = max(1, round(seconds * self.fps)), np.divide(FRAME, 2)
        for self.grip in np.linspace(self.grip, self.grip if grip is None else grip, count + 1)[1:]:  # noqa: B020
            self.palm = middle + (self.palm - middle) * zoom ** (1 / count) + np.divide(by, count)
            self.radius_px *= zoom ** (1 / count)
            self.time_s += 1 / self.fps
            self._last = self._last if seen else None
            self.events += self.control.update(self.hand() if seen else None, FRAME, self.time_s, self.face)
        return self

    def arrive(self):
        self.palm -= 40 * self.direction
        return self.do(0.3, by=40 * self.direction).do(1.5)

    def close(self, seconds=0.2):
        return self.do(seconds, grip=1).do(0.3)

    def open(self):
        return self.do(0.2, grip=0).do(0.3)
