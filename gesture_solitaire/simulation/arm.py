"""How a person's arm moves: in smooth strokes that miss a little, and never quite still."""

import math
from collections.abc import Iterator

import numpy as np

from gesture_solitaire.gestures.reach import Reach, Size
from gesture_solitaire.images import Floats, Point

FPS = 30
Frames = Iterator[None]
"""Something that the player does, a frame at a time."""

STROKE_S, STROKE_S_PER_BIT, STROKE_RADII = 0.14, 0.1, 0.5
"""Fitts's law: a stroke across the whole window takes half a second."""
OVERSHOOT, SCATTER = 0.04, 0.035
"""As shares of a stroke's length."""
TREMOR_RADII = 0.008
"""A third of a millimetre each way, new in every frame."""
GRIP_S = (0.13, 0.22)
ENTRY_S = 0.7
OUTSIDE_RADII = 4.5


class Arm:
    """It knows the reach only as a practised player does: which way, and about how far, to move."""

    def __init__(
        self, away_degrees: float, radius_px: float, frame_size: Size, random: np.random.Generator
    ) -> None:
        self.grip = 0.0
        """From 0, open, to 1, a fist."""
        self._feel = Reach.facing(away_degrees, radius_px, frame_size)
        self._radius_px = radius_px
        self._frame_size = frame_size
        self._random = random
        towards = np.array([math.sin(math.radians(away_degrees)), math.cos(math.radians(away_degrees))])
        half = np.divide(frame_size, 2)
        self._outside: Floats = half + towards * (half + OUTSIDE_RADII * radius_px)
        self._place = self._outside

    def palm(self) -> Point | None:
        """Where it is in this frame, in the picture's pixels, or None while it is away."""
        if np.allclose(self._place, self._outside):
            return None
        x, y = (self._place + self._random.normal(0, TREMOR_RADII * self._radius_px, 2)).tolist()
        return x, y

    def enter(self) -> Frames:
        yield from self._glide(self._on_desk((0.5, 0.5)), ENTRY_S)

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
        for self.grip in np.linspace(self.grip, grip, steps + 1)[1:].tolist():  # noqa: B020
            yield

    def _glide(self, target: Floats, seconds: float) -> Frames:
        start = self._place
        for t in np.linspace(0, 1, round(seconds * FPS) + 1)[1:]:
            self._place = start + (target - start) * (10 * t**3 - 15 * t**4 + 6 * t**5)  # least jerk
            yield

    def _on_desk(self, shares: Point) -> Floats:
        return np.array(self._feel.to_frame(shares, self._frame_size))


def pause(seconds: float) -> Frames:
    for _ in range(math.ceil(seconds * FPS)):
        yield
