"""The icons in `assets/icons.svg`."""

from functools import lru_cache

import pygame
from pygame.typing import ColorLike

from gesture_solitaire.ui.art.vector import part, render

_GRID = (24, 24)
_PEN = 'fill="none" stroke="currentColor" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'


def icon(name: str, size_px: int, colour: ColorLike = "white") -> pygame.Surface:
    """A square picture, shared between callers: copy it before changing it.

    `open_hand` and `fist` are the cursor, and `window`, which has its own colours, is the program's icon.
    """
    return _icon(name, size_px, int(pygame.Color(colour)))


@lru_cache(maxsize=256)
def _icon(name: str, size_px: int, rgba: int) -> pygame.Surface:
    ink = {"ink": f"#{rgba >> 8:06x}"}
    picture = render(f"<g {_PEN}>{part(name)}</g>", _GRID, (size_px, size_px), ink)
    picture.fill((255, 255, 255, rgba & 0xFF), special_flags=pygame.BLEND_RGBA_MULT)
    return picture
