"""Points and rectangles in window pixels."""

from math import hypot
from typing import NamedTuple

type Point = tuple[float, float]
type Size = tuple[int, int]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def distance_to(self, point: Point) -> float:
        """Zero for a point inside."""
        x, y = point
        return hypot(x - clamp(x, self.x, self.right), y - clamp(y, self.y, self.bottom))

    def moved(self, dx: float, dy: float) -> Box:
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, margin: float) -> Box:
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def reaching(self, bottom: float) -> Box:
        return Box(self.x, self.y, self.width, bottom - self.y)

    def overlap(self, other: Box) -> float:
        """The area that the two share."""
        width = min(self.right, other.right) - max(self.x, other.x)
        height = min(self.bottom, other.bottom) - max(self.y, other.y)
        return max(width, 0) * max(height, 0)

    def columns(self, count: int, gap: float) -> list[Box]:
        width = (self.width - gap * (count - 1)) / count
        return [Box(self.x + index * (width + gap), self.y, width, self.height) for index in range(count)]


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))
