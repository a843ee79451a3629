"""A drawn hand that goes where it is told, without looking at the screen. Each action yields pictures."""

from functools import cache
from itertools import chain

import numpy as np

from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.recorder import Recorder
from gesture_solitaire.capture.timeline import timeline_path
from gesture_solitaire.gestures.reach import Reach
from gesture_solitaire.klondike.moves import Place
from gesture_solitaire.simulation.desk import Desk, Scene
from gesture_solitaire.table.layout import lay_out

FPS = 30
WINDOW = (1280, 800)
SCENE = Scene()
REACH = Reach.over_desk(0, SCENE.radius_px, SCENE.size)


@cache
def desk():
    return Desk(SCENE)


def over(place, size=WINDOW):
    """The middle of a place's bottom card, as shares of the window."""
    return tuple(np.divide(lay_out(size).slots[Place(place)].centre, size).tolist())


class BlindfoldHand:
    def __init__(self, reach=REACH):
        self.reach = reach
        self.at = (0.5, 0.5)
        self.grip = 0.0

    def picture(self):
        return desk().shoot(self.reach.to_frame(self.at, SCENE.size), self.grip)

    def arrive(self):
        yield from (desk().shoot(None) for _ in range(10))
        yield from self.rest(0.5)

    def rest(self, seconds):
        yield from (self.picture() for _ in range(round(seconds * FPS)))

    def go(self, to):
        for at in np.linspace(self.at, to, 12):
            self.at = at
            yield self.picture()
        yield from self.rest(0.3)

    def bend(self, grip):
        for share in np.linspace(self.grip, grip, 5):
            self.grip = share
            yield self.picture()
        yield from self.rest(0.15)

    def squeeze(self, at):
        yield from self.go(at)
        yield from self.bend(1)
        yield from self.bend(0)
        yield from self.rest(0.2)

    def drag(self, start, end):
        yield from self.go(start)
        yield from self.bend(1)
        yield from self.go(end)
        yield from self.bend(0)
        yield from self.rest(0.2)


def film_a_turn(video):
    """Writes a plain video in which the hand arrives and turns the stock once."""
    hand = BlindfoldHand()
    with Recorder(video) as recorder:
        for count, picture in enumerate(chain(hand.arrive(), hand.squeeze(over(Place.STOCK)))):
            recorder.add_frame(Frame(picture, count / FPS, count))
    timeline_path(video).unlink()
