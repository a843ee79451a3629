"""The font that comes with pygame."""

from functools import lru_cache

import pygame


@lru_cache(maxsize=64)
def font(size_px: int, bold: bool = False) -> pygame.font.Font:
    """A font of `size_px` to the em. It is shared between callers, so leave its style as it is.

    The font is heavy already, so keep `bold` for large headings.
    """
    pygame.font.init()
    pygame.register_quit(font.cache_clear)  # a font does not outlive pygame.quit()
    # Asked for by name, since pygame shrinks the same font by a third when it is asked for as None.
    face = pygame.font.Font(pygame.font.get_default_font(), size_px)
    face.bold = bold
    return face
