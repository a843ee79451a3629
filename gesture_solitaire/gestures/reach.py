"""Which part of the picture stands for the window, and which way round."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gesture_solitaire.images import Floats, Point
from gesture_solitaire.pointer import CameraView

Size = tuple[int, int]

COMFORT_RADII = (7.2, 4.5)
"""Across and away: about 30 by 19 cm, which a forearm covers with the elbow at rest."""
CRAMPED = 0.3
"""Under a low camera the reach shrinks to this share of that, and then the fingers must leave the picture."""
FINGERS_RADII, SIDE_RADII, WRIST_RADII = 3.2, 2.2, 1.8
"""The room that an open hand needs round its palm."""
SMALLEST_SHARE = 0.06
"""A smaller reach would turn one camera pixel into a visible jump."""
STRAY_PERCENT = 4
SQUARE_DEGREES = 15
"""People sweep in arcs, so a camera that measures this nearly square to the table is taken to be square."""


@dataclass(frozen=True)
class Reach:
    """A rectangle of the picture. The palm in its far left corner points at the window's top left."""

    centre: Point
    """As shares of the frame's width and height."""
    size: tuple[float, float]
    """Across and away, both as shares of the frame's shorter side."""
    away_degrees: float = 0.0
    """Which way is away from the player: 0 is up the picture, 90 to its left, 180 down, 270 to its right."""
    mirrored: bool = False
    view: CameraView | None = None
    """Of the calibration that measured it. With None, it holds for any view."""
    palm_share: float = 0.0
    """The palm's radius at that time, over the frame's shorter side. Zero if it is not known."""

    def __post_init__(self) -> None:
        if not all(map(math.isfinite, (*self.centre, *self.size, self.away_degrees))) or min(self.size) <= 0:
            raise ValueError("a reach needs a place, a direction and a size above zero")
        if not 0 <= self.palm_share <= 1:
            raise ValueError("a reach's palm must fit in the picture")

    @classmethod
    def measured(cls, palms: Sequence[Point], away: Point, right: Point, frame_size: Size) -> Reach:
        """From the palm's places in a comfortable sweep, and a movement away and one to the right.

        All are in the frame's pixels. The movements may be of any length.
        """
        mirrored = away[0] * right[1] - away[1] * right[0] < 0
        side = -1 if mirrored else 1
        degrees = degrees_of(_unit(away) + side * _unit((right[1], -right[0])))
        square = 90 * round(degrees / 90)
        degrees = (square if abs(degrees - square) < SQUARE_DEGREES else degrees) % 360
        axes = _axes(degrees, mirrored)
        low, high = np.percentile(np.array(palms) @ axes.T, (STRAY_PERCENT, 100 - STRAY_PERCENT), axis=0)
        return cls._of(low, high, degrees, mirrored, frame_size)

    @classmethod
    def over_desk(cls, degrees: float, radius_px: float, frame_size: Size, speed: float = 1.0) -> Reach:
        """In the middle of the picture, with room all round for an open hand. `degrees` is a quarter turn."""
        corners = np.array([(0, 0), frame_size]) @ _axes(degrees, False).T
        low = corners.min(axis=0) + radius_px * np.array([SIDE_RADII, FINGERS_RADII])
        high = corners.max(axis=0) - radius_px * np.array([SIDE_RADII, WRIST_RADII])
        comfort = radius_px * np.array(COMFORT_RADII) / speed
        half = np.clip(high - low, CRAMPED * comfort, comfort) / 2
        return cls._of((low + high) / 2 - half, (low + high) / 2 + half, degrees, False, frame_size)

    @classmethod
    def _of(cls, low: Floats, high: Floats, degrees: float, mirrored: bool, frame_size: Size) -> Reach:
        x, y = ((low + high) / 2 @ _axes(degrees, mirrored) / frame_size).tolist()
        across, away = np.maximum((high - low) / min(frame_size), SMALLEST_SHARE).tolist()
        return cls((x, y), (across, away), float(degrees), mirrored)

    @property
    def quarter_turns(self) -> int:
        """Turned anticlockwise this often, then mirrored if need be, the picture is as the player sees it."""
        return -round(self.away_degrees / 90) % 4

    def to_window(self, at: Point, frame_size: Size) -> Point:
        """From the frame's pixels to shares of the window: outside 0 to 1 beyond the rectangle."""
        offset = _axes(self.away_degrees, self.mirrored) @ (at - np.multiply(self.centre, frame_size))
        x, y = (offset / self.size / min(frame_size) + 0.5).tolist()
        return x, y

    def to_frame(self, share: Point, frame_size: Size) -> Point:
        offset = np.subtract(share, 0.5) * self.size * min(frame_size)
        x, y = offset @ _axes(self.away_degrees, self.mirrored) + np.multiply(self.centre, frame_size)
        return float(x), float(y)

    def beyond_px(self, share: Point, frame_size: Size) -> float:
        """How far outside the rectangle this is, in the frame's pixels."""
        return math.hypot(*((share - np.clip(share, 0, 1)) * self.size)) * min(frame_size)


def _axes(away_degrees: float, mirrored: bool) -> Floats:
    """Two rows: the window's right and its down, as they lie in the picture."""
    cos, sin = math.cos(math.radians(away_degrees)), math.sin(math.radians(away_degrees))
    return np.array([(-cos, sin) if mirrored else (cos, -sin), (sin, cos)])


def degrees_of(away: Floats | Point) -> float:
    """As `Reach.away_degrees` counts, but from -180 to 180."""
    return math.degrees(math.atan2(-away[0], -away[1]))


def _unit(vector: Point) -> Floats:
    return np.divide(vector, math.hypot(*vector) or 1)
