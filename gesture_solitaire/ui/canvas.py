"""Draws a list of ready-made pictures, touching only the pixels that differ from the last list."""

from collections.abc import Sequence

import pygame

type Sprite = tuple[pygame.Surface, tuple[int, int]]
"""A picture that is never changed once shown, and its top left corner."""

MOST_PATCHES = 12
"""Beyond this, going through the sprites once for each patch costs more than one large patch."""


class Canvas:
    def __init__(self) -> None:
        self._surface: pygame.Surface | None = None
        self._size = (0, 0)
        self._shown: Sequence[Sprite] = ()

    def forget(self) -> None:
        """Something else has drawn on the surface, so all of it must be drawn again."""
        self._surface = None

    def show(self, surface: pygame.Surface, sprites: Sequence[Sprite]) -> bool:
        """Bring the surface up to date, and say whether it changed. The first sprite must cover it."""
        if surface is self._surface and surface.size == self._size:
            patches = _merge([picture.get_rect(topleft=at) for picture, at in _changed(self._shown, sprites)])
        else:
            patches = [surface.get_rect()]
        for patch in patches:
            surface.set_clip(patch)
            surface.fblits(sprites)
        surface.set_clip(None)
        self._surface, self._size, self._shown = surface, surface.size, sprites
        return bool(patches)


def _changed(before: Sequence[Sprite], after: Sequence[Sprite]) -> set[Sprite]:
    """The sprites that came, went, or took another place in the order."""
    changed = set(before) ^ set(after)
    kept = ([sprite for sprite in sprites if sprite not in changed] for sprites in (before, after))
    for old, new in zip(*kept, strict=False):
        if old != new:
            changed |= {old, new}
    return changed


def _merge(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    patches: list[pygame.Rect] = []
    for rect in rects:
        while (touched := rect.collidelist(patches)) >= 0:
            rect.union_ip(patches.pop(touched))
        patches.append(rect)
    return patches if len(patches) <= MOST_PATCHES else [patches[0].unionall(patches)]
