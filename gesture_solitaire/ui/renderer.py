"""Draws a table's view on any surface."""

from collections.abc import Sequence
from functools import lru_cache

import pygame

from gesture_solitaire.pointer import Device
from gesture_solitaire.table.view import View
from gesture_solitaire.ui import controls, paint
from gesture_solitaire.ui.animation import Animation
from gesture_solitaire.ui.art.felt import felt
from gesture_solitaire.ui.canvas import Canvas, Sprite
from gesture_solitaire.ui.cards import card_sprites
from gesture_solitaire.ui.celebration import Celebration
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
        self._celebration: Celebration | None = None
        self._still_cards: tuple[object, tuple[list[Sprite], list[Sprite]]] = None, ([], [])

    def forget(self) -> None:
        self._canvas.forget()

    def draw(
        self,
        surface: pygame.Surface,
        view: View,
        now_s: float,
        status: HandStatus = NO_STATUS,
        overlay: Sequence[Sprite] = (),
    ) -> bool:
        """Say whether the surface changed. It must have the size that the table was given."""
        layout, unit, focused = view.layout, view.layout.card_px, view.cursor.focused
        scale = view.settings.type_scale
        low, high = self._cards(view, now_s)
        sprites = [*_backdrop(layout.size, layout.sidebar, view.settings.felt), *low]
        if view.stock_count:
            sprites.append(controls.caption_sprite(view.stock_count))
        sprites += controls.panel_sprites(view.sidebar, unit, focused, None, scale)
        if view.arrow:
            sprites.append(paint.arrow(*view.arrow, 0.09 * unit, paint.BLUE))
        if view.lesson:
            sprites += controls.panel_sprites(view.lesson, unit, focused, paint.PANEL, scale)
        if view.is_modal:
            sprites += [*high, *_veil(layout.size)]
            high = []
        is_pointing = view.cursor.device is Device.HAND and view.cursor.at is not None
        is_pointing |= view.cursor.lit is not None  # scanning needs no pointer
        if view.wants_camera or status.frame is not None:
            sprites += hand_display(status, layout.hand_display, unit, view.settings.show_camera, is_pointing)
        if view.panel:
            sprites += controls.panel_sprites(view.panel, unit, focused, paint.PANEL, scale)
        sprites += high
        sprites += overlay
        if view.caption and not overlay:
            sprites.append(controls.caption_sprite(controls.enlarged(view.caption, scale)))
        sprites += cursor_sprites(view.cursor, status, unit, now_s, view.settings.cursor_size)
        cards_move = self._celebration.is_moving if self._celebration else self._animation.is_moving(now_s)
        self.is_moving = cards_move or view.cursor.ring is not None
        return self._canvas.show(surface, sprites)

    def _cards(self, view: View, now_s: float) -> tuple[list[Sprite], list[Sprite]]:
        """While only the pointer moves, the cards' sprites are used again."""
        if view.is_celebrating:
            if self._celebration is None or self._celebration.layout != view.layout:
                self._celebration = Celebration(view, now_s)
            return card_sprites(view, self._celebration.follow(view, now_s))
        self._celebration = None
        state = view.cards, view.slots, view.settings, view.layout, view.deals
        if state != self._still_cards[0]:
            sprites = card_sprites(view, self._animation.follow(view, now_s))
            self._still_cards = None if self._animation.is_moving(now_s) else state, sprites
        return self._still_cards[1]


@lru_cache(maxsize=1)
def _backdrop(size: Size, sidebar: Box, name: str) -> tuple[Sprite, Sprite]:
    area, table = pygame.Rect(sidebar), felt(size, name)
    shaded = pygame.Surface(area.size, 0, table)
    shaded.blit(table, area=area)
    shaded.fill((110, 110, 115), special_flags=pygame.BLEND_RGB_MULT)
    return (table, (0, 0)), (shaded, area.topleft)


@lru_cache(maxsize=1)
def _veil(size: Size) -> list[Sprite]:
    strip = paint.blank((size[0], paint.STRIP_PX), (4, 9, 12, 150))
    return [(strip, (0, top)) for top in range(0, size[1], strip.height)]
