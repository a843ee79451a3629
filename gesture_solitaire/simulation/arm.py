"""How a person's arm moves: in smooth strokes that miss a little, and never quite still."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, repeat

import numpy as np

from gesture_solitaire.gestures.areas import RAISED_RADII
from gesture_solitaire.gestures.reach import Reach, Size
from gesture_solitaire.images import Floats, Point
from gesture_solitaire.pointer import CameraView

FPS = 30
Frames = Iterator[None]
"""Something that the player does, a frame at a time."""

STROKE_S, STROKE_S_PER_BIT, STROKE_RADII = 0.14, 0.1, 0.5
"""Fitts's law: a stroke across the whole window takes half a second."""
OVERSHOOT, SCATTER = 0.04, 0.035
"""As shares of a stroke's length."""
TREMOR_RADII = 0.008
"""A third of a millimetre each way, new in every frame."""
RADIUS_MM = 42
SHAKE_HZ, SHAKE_PARTS, SHAKE_LOOP_S = (4, 8), 3, 60
GRIP_S = (0.13, 0.22)
ENTRY_S = 0.7
OUTSIDE_RADII = 4.5


@dataclass(frozen=True)
class Body:
    """How the player sits, and what their hand can do."""

    view: CameraView = CameraView.DOWN
    raised_at: Point = (0.25, 0.62)
    """Where they hold up their hand to a facing camera, as shares of the picture."""
    tremor_mm: float = 0.0
    """The furthest that the shake takes the hand."""
    fist: float = 1.0
    """How far the hand closes."""


class Arm:
    """It knows the reach only as a practised player does: which way, and about how far, to move."""

    def __init__(
        self,
        away_degrees: float,
        radius_px: float,
        frame_size: Size,
        random: np.random.Generator,
        body: Body = Body(),
    ) -> None:
        self.grip = 0.0
        """From 0, open, to 1, a fist."""
        self.body = body
        self.feel = Reach.over_desk(away_degrees, radius_px, frame_size)
        self._radius_px = radius_px
        self._frame_size = frame_size
        self._random = random
        towards = np.array([math.sin(math.radians(away_degrees)), math.cos(math.radians(away_degrees))])
        half = np.divide(frame_size, 2)
        self._outside: Floats = half + towards * (half + OUTSIDE_RADII * radius_px)
        if body.view is CameraView.FACING:
            across, up = (radii * radius_px / min(frame_size) for radii in RAISED_RADII)
            self.feel = Reach(body.raised_at, (across, up), mirrored=True)
            self._outside[0] = body.raised_at[0] * frame_size[0]
        self._place = self._outside
        self._shakes = shakes(body.tremor_mm / RADIUS_MM * radius_px, random)

    def palm(self) -> Point | None:
        """Where it is in the next frame, in the picture's pixels, or None while it is away."""
        if np.allclose(self._place, self._outside):
            return None
        unrest = self._random.normal(0, TREMOR_RADII * self._radius_px, 2)
        x, y = (self._place + unrest + next(self._shakes)).tolist()
        return x, y

    def enter(self) -> Frames:
        yield from self.go_to((0.5, 0.5))

    def go_to(self, shares: Point) -> Frames:
        """By feel, to the place that stands for these shares of the window."""
        yield from self._glide(self._on_desk(shares), ENTRY_S)

    def leave(self) -> Frames:
        yield from self._glide(self._outside, ENTRY_S)

    def stroke(self, shares: Point) -> Frames:
        """Try to move the pointer by these shares of the window."""
        way = self._on_desk(shares) - self._on_desk((0, 0))
        length = math.hypot(*way)
        way = way * (1 + OVERSHOOT) + self._random.normal(0, SCATTER * length, 2)
        bits = math.log2(1 + length / self._radius_px / STROKE_RADII)
        yield from self._glide(self._place + way, STROKE_S + STROKE_S_PER_BIT * bits)

    def squeeze(self, grip: float) -> Frames:
        steps = round(self._random.uniform(*GRIP_S) * FPS)
        for self.grip in np.linspace(self.grip, grip * self.body.fist, steps + 1)[1:].tolist():  # noqa: B020
            yield

    def _glide(self, target: Floats, seconds: float) -> Frames:
        start = self._place
        for t in np.linspace(0, 1, round(seconds * FPS) + 1)[1:]:
            self._place = start + (target - start) * (10 * t**3 - 15 * t**4 + 6 * t**5)  # least jerk
            yield

    def _on_desk(self, shares: Point) -> Floats:
        return np.array(self.feel.to_frame(shares, self._frame_size))


def shakes(peak_px: float, random: np.random.Generator) -> Iterator[Floats]:
    """For each frame, the sum of a few oval swings at different rates."""
    if not peak_px:
        return repeat(np.zeros(2))
    times_s = np.arange(SHAKE_LOOP_S * FPS)[:, None, None] / FPS
    hz = (random.uniform(*SHAKE_HZ, (SHAKE_PARTS, 1)) * SHAKE_LOOP_S).round() / SHAKE_LOOP_S
    sizes, phases = random.uniform(0.3, 1, (SHAKE_PARTS, 2)), random.uniform(0, math.tau, (SHAKE_PARTS, 2))
    path = (sizes * np.sin(math.tau * hz * times_s + phases)).sum(axis=1)
    return cycle(path * peak_px / np.linalg.norm(path, axis=1).max())


def pause(seconds: float) -> Frames:
    for _ in range(math.ceil(seconds * FPS)):
        yield
