"""Draws a table's view on any surface."""

from functools import lru_cache

import pygame

from gesture_solitaire.pointer import Device
from gesture_solitaire.table.view import View
from gesture_solitaire.ui import controls, paint
from gesture_solitaire.ui.animation import Animation
from gesture_solitaire.ui.art.felt import felt
from gesture_solitaire.ui.canvas import Canvas, Sprite
from gesture_solitaire.ui.cards import card_sprites
from gesture_solitaire.ui.hand_display import cursor_sprites, hand_display
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.widgets.geometry import Box, Size

NO_STATUS = HandStatus()


class Renderer:
    """Remembers what it drew, so give it the same surface each time, and `forget` if others draw there."""

    def __init__(self) -> None:
        self.is_moving = False
        """The picture would change with time alone, so it should be drawn again soon."""
        self._canvas = Canvas()
        self._animation = Animation()
        self._still_cards: tuple[object, tuple[list[Sprite], list[Sprite]]] = None, ([], [])

    def forget(self) -> None:
        self._canvas.forget()

    def draw(self, surface: pygame.Surface, view: View, now_s: float, status: HandStatus = NO_STATUS) -> bool:
        """Say whether the surface changed. It must have the size that the table was given."""
        layout, unit, focused = view.layout, view.layout.card_px, view.cursor.focused
        low, high = self._cards(view, now_s)
        sprites = [*_backdrop(layout.size, layout.sidebar), *low]
        sprites += controls.panel_sprites(view.sidebar, unit, focused)
        if view.arrow:
            sprites.append(paint.arrow(*view.arrow, 0.09 * unit, paint.BLUE))
        if view.lesson:
            sprites += controls.panel_sprites(view.lesson, unit, focused, paint.PANEL)
        if view.is_modal:
            sprites += [*high, *_veil(layout.size)]
            high = []
        is_pointing = view.cursor.device is Device.HAND and view.cursor.at is not None
        sprites += hand_display(status, layout.hand_display, unit, view.settings.show_camera, is_pointing)
        sprites += high
        if view.panel:
            sprites += controls.panel_sprites(view.panel, unit, focused, paint.PANEL)
        if view.caption:
            sprites.append(controls.caption_sprite(view.caption))
        sprites += cursor_sprites(view.cursor, status, unit, now_s)
        self.is_moving = self._animation.is_moving(now_s) or view.cursor.ring is not None
        return self._canvas.show(surface, sprites)

    def _cards(self, view: View, now_s: float) -> tuple[list[Sprite], list[Sprite]]:
        """While only the pointer moves, the cards' sprites are used again."""
        state = view.cards, view.slots, view.settings, view.layout, view.deals, view.is_celebrating
        if state != self._still_cards[0]:
            sprites = card_sprites(view, self._animation.follow(view, now_s))
            self._still_cards = None if self._animation.is_moving(now_s) else state, sprites
        return self._still_cards[1]


@lru_cache(maxsize=1)
def _backdrop(size: Size, sidebar: Box) -> tuple[Sprite, Sprite]:
    area = pygame.Rect(sidebar)
    shaded = pygame.Surface(area.size, 0, felt(size))
    shaded.blit(felt(size), area=area)
    shaded.fill((130, 130, 135), special_flags=pygame.BLEND_RGB_MULT)
    return (felt(size), (0, 0)), (shaded, area.topleft)


@lru_cache(maxsize=1)
def _veil(size: Size) -> list[Sprite]:
    strip = paint.blank((size[0], paint.STRIP_PX), (2, 14, 10, 150))
    return [(strip, (0, top)) for top in range(0, size[1], strip.height)]
