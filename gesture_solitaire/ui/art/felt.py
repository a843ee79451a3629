"""Green cloth under a soft lamp."""

from functools import cache, lru_cache

import numpy as np
import pygame

_LIT_RGB = (34, 122, 86)
_SHADED_RGB = (9, 62, 47)
_LIGHT_SAMPLES = 96
_GRAIN_TILE_PX = 256


@lru_cache(maxsize=1)
def felt(size: tuple[int, int]) -> pygame.Surface:
    """An opaque table of the given size in pixels. It is shared: copy it before changing it."""
    table = pygame.transform.smoothscale(_light(), size)
    for x in range(0, size[0], _GRAIN_TILE_PX):
        for y in range(0, size[1], _GRAIN_TILE_PX):
            table.blit(_grain(), (x, y), special_flags=pygame.BLEND_RGB_ADD)
    return table


@cache
def _light() -> pygame.Surface:
    across = np.linspace(-1, 1, _LIGHT_SAMPLES)
    x, y = np.meshgrid(across, across + 0.2, indexing="ij")
    brightness = np.exp(-0.75 * (x**2 + y**2))[..., None]
    return _surface(brightness * _LIT_RGB + (1 - brightness) * _SHADED_RGB)


@cache
def _grain() -> pygame.Surface:
    """Short crossing fibres, in a tile that wraps. They also hide the steps in the light."""
    warp, weft = np.random.default_rng(0).normal(size=(2, _GRAIN_TILE_PX, _GRAIN_TILE_PX))
    fibres = sum(
        np.roll(warp, (step, step), (0, 1)) + np.roll(weft, (step, -step), (0, 1)) for step in range(3)
    )
    return _surface(np.clip(7 + 0.9 * np.asarray(fibres), 0, 14)[..., None] * (0.8, 1, 0.85))


def _surface(rgb: np.ndarray) -> pygame.Surface:
    surface = pygame.Surface(rgb.shape[:2], depth=32)
    pygame.surfarray.blit_array(surface, rgb.round().astype(np.uint8))
    return surface
