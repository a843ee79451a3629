"""Cloth under a soft lamp."""

from functools import cache, lru_cache

import numpy as np
import pygame

_SHADES_RGB = {
    "green": ((34, 122, 86), (9, 62, 47)),
    "blue": ((36, 98, 150), (12, 42, 80)),
    "wine": ((124, 38, 56), (56, 13, 28)),
    "slate": ((84, 94, 104), (34, 40, 48)),
}
"""Under the lamp, and away from it."""
_LIGHT_SAMPLES = 96
_GRAIN_TILE_PX = 256


def cloth(size: tuple[int, int], name: str = "green") -> pygame.Surface:
    """An opaque table of the given size in pixels. The one for high contrast is plain black."""
    if name == "contrast":
        return pygame.Surface(size, depth=32)
    table = pygame.transform.smoothscale(_light(*_SHADES_RGB[name]), size)
    for x in range(0, size[0], _GRAIN_TILE_PX):
        for y in range(0, size[1], _GRAIN_TILE_PX):
            table.blit(_grain(), (x, y), special_flags=pygame.BLEND_RGB_ADD)
    return table


felt = lru_cache(maxsize=1)(cloth)
"""Shared: copy it before changing it."""


@cache
def _light(lit_rgb: tuple[int, ...], shaded_rgb: tuple[int, ...]) -> pygame.Surface:
    across = np.linspace(-1, 1, _LIGHT_SAMPLES)
    x, y = np.meshgrid(across, across + 0.2, indexing="ij")
    brightness = np.exp(-0.75 * (x**2 + y**2))[..., None]
    return _surface(brightness * lit_rgb + (1 - brightness) * shaded_rgb)


@cache
def _grain() -> pygame.Surface:
    """Short crossing fibres, in a tile that wraps. They also hide the steps in the light."""
    warp, weft = np.random.default_rng(0).normal(size=(2, _GRAIN_TILE_PX, _GRAIN_TILE_PX))
    fibres = sum(
        np.roll(warp, (step, step), (0, 1)) + np.roll(weft, (step, -step), (0, 1)) for step in range(3)
    )
    return _surface(np.clip(7 + 0.9 * np.asarray(fibres), 0, 14)[..., None] * (0.9, 1, 0.95))


def _surface(rgb: np.ndarray) -> pygame.Surface:
    surface = pygame.Surface(rgb.shape[:2], depth=32)
    pygame.surfarray.blit_array(surface, rgb.round().astype(np.uint8))
    return surface
