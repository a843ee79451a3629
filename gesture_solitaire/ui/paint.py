"""The colours, and small anti-aliased pictures that the screens are put together from.

Pictures are cached and shared, which is also how a `Canvas` knows that nothing has changed.
"""

from functools import lru_cache
from math import cos, sin, tau

import pygame

from gesture_solitaire.ui.art.text import lettering, width_of, wrapped
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.widgets.geometry import Box, Point

type Colour = tuple[int, int, int] | tuple[int, int, int, int]

WHITE = (245, 247, 240)
QUIET = (180, 194, 198)
FAINT = (104, 120, 126)
GOLD = (255, 205, 84)
GREEN = (132, 235, 160)
RED = (255, 150, 130)
BLUE = (110, 210, 255)
INK = (16, 26, 30)
PANEL = (22, 33, 38)
"""Nearly neutral, to suit every felt."""

OVERSAMPLING = 3
RING_STEPS = 48
STRIP_PX = 64
"""A large plain area is one strip shown many times. Whole, it would take 30 MB at 4K."""


def blank(size: tuple[float, float], colour: Colour = (0, 0, 0, 0)) -> pygame.Surface:
    surface = pygame.Surface((max(1, round(size[0])), max(1, round(size[1]))), pygame.SRCALPHA)
    surface.fill(colour)
    return surface


def centred(picture: pygame.Surface, at: Point) -> Sprite:
    return picture, (round(at[0] - picture.width / 2), round(at[1] - picture.height / 2))


def placed(picture: pygame.Surface, box: Box, align: float = 0.5) -> Sprite:
    """Halfway down a box, and `align` of the way across it."""
    return centred(picture, (box.x + picture.width / 2 + align * (box.width - picture.width), box.centre[1]))


def pixels(box: Box) -> tuple[int, int]:
    return round(box.width), round(box.height)


def fitted_text(
    words: str, size_px: int, colour: Colour = WHITE, width_px: int = 0, lines: int = 1, is_bold: bool = False
) -> pygame.Surface:
    """Wrapped to at most `lines` centred lines, and made smaller if that is not enough to fit the width."""
    words = "".join(letter if letter.isprintable() else " " for letter in words)
    for size in range(max(size_px, 6), 5, -1):
        rows = wrapped(words, size, width_px, is_bold) if width_px and lines > 1 else [words]
        if not width_px or (
            len(rows) <= lines and all(width_of(row, size, is_bold) <= width_px for row in rows)
        ):
            break
    return lettering(rows, size, colour, is_bold)


text = lru_cache(maxsize=160)(fitted_text)


@lru_cache(maxsize=24)
def plate(size: tuple[int, int], radius_px: int, colour: Colour) -> pygame.Surface:
    """A rectangle with round corners."""
    return round_corners(blank(size, colour), radius_px)


def round_corners(surface: pygame.Surface, radius_px: int) -> pygame.Surface:
    radius = min(radius_px, surface.width // 2, surface.height // 2)
    for right in (0, 1):
        for low in (0, 1):
            corner = (right * (surface.width - radius), low * (surface.height - radius))
            quarter = (right * radius, low * radius, radius, radius)
            surface.blit(disc(radius, (255, 255, 255)), corner, quarter, pygame.BLEND_RGBA_MULT)
    return surface


@lru_cache(maxsize=64)
def disc(radius_px: int, colour: Colour) -> pygame.Surface:
    large = _oversampled((2 * radius_px, 2 * radius_px), colour)
    pygame.draw.ellipse(large, colour, large.get_rect())
    return _reduced(large)


@lru_cache(maxsize=2 * RING_STEPS)
def ring(radius_px: int, steps: int, colour: Colour = GREEN, is_hollow: bool = False) -> pygame.Surface:
    """A dark disc whose rim is filled clockwise for `steps` out of `RING_STEPS`."""
    large = _oversampled((2 * radius_px, 2 * radius_px), INK)
    radius = large.width / 2
    pygame.draw.circle(large, (*INK, 215), (radius, radius), radius, round(0.3 * radius) * is_hollow)
    if steps:
        angles = [tau * step / RING_STEPS for step in range(steps + 1)]
        edge = [(0.94, angle) for angle in angles] + [(0.76, angle) for angle in reversed(angles)]
        pygame.draw.polygon(
            large, colour, [(radius * (1 + r * sin(a)), radius * (1 - r * cos(a))) for r, a in edge]
        )
    return _reduced(large)


@lru_cache(maxsize=2)
def arrow(start: Point, end: Point, width_px: float, colour: Colour) -> Sprite:
    """A bowed arrow that widens towards its head."""
    tail, tip = pygame.Vector2(start), pygame.Vector2(end)
    bow = (tip - tail).rotate(90 if tip.x > tail.x else -90) * 0.16  # downwards, away from the indexes
    neck = 1 - min(0.5, 3.2 * width_px / tail.distance_to(tip))

    def beside(share: float, offset: float) -> pygame.Vector2:
        across = (tip - tail + bow * 4 * (1 - 2 * share)).normalize().rotate(90)
        return tail.lerp(tip, share) + bow * 4 * share * (1 - share) + across * offset * width_px

    shaft = [(neck * step / 24, 0.15 + 0.45 * step / 24) for step in range(25)] + [(neck, 1.6)]
    points = [*(beside(*at) for at in shaft), tip, *(beside(share, -out) for share, out in reversed(shaft))]
    corner = pygame.Vector2(min(p.x for p in points), min(p.y for p in points)).elementwise() - width_px
    points = [point - corner for point in points]
    large = _oversampled((max(p.x for p in points) + width_px, max(p.y for p in points) + width_px), INK)
    outline = [point * OVERSAMPLING for point in points]
    pygame.draw.polygon(large, colour, outline)
    pygame.draw.polygon(large, INK, outline, max(1, round(0.16 * width_px * OVERSAMPLING)))
    return _reduced(large), (round(corner.x), round(corner.y))


def _oversampled(size: tuple[float, float], edge: Colour) -> pygame.Surface:
    """Clear, but of the colour that will meet it, so that reducing leaves no dark fringe."""
    width, height = (OVERSAMPLING * max(1, round(side)) for side in size)
    return blank((width, height), (*edge[:3], 0))


def _reduced(large: pygame.Surface) -> pygame.Surface:
    return pygame.transform.smoothscale(large, (large.width // OVERSAMPLING, large.height // OVERSAMPLING))
