"""A screen that is one page of buttons, worked by mouse, keys or hand."""

from abc import ABC, abstractmethod
from math import inf

import pygame

from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.table.control import Control
from gesture_solitaire.table.geometry import Point
from gesture_solitaire.table.inputs import Key, Resize
from gesture_solitaire.table.widgets import Button
from gesture_solitaire.ui import controls, paint
from gesture_solitaire.ui.canvas import Canvas, Sprite
from gesture_solitaire.ui.hand_display import cursor, ring_pictures
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.ui.setup.page import Page
from gesture_solitaire.ui.setup.presses import HandPresses

CANCEL = "cancel"
"""The action that Escape stands for, if a button has it."""
KEY_STEPS = {"tab": 1, "right": 1, "down": 1, "left": -1, "up": -1}
HAND_SLACKS = (0, 0.1, 0.2, 0.4)
"""In card widths. A hand that just misses is on the nearest button."""
NEEDS_KEYS, NEEDS_HOLD = "This needs the keyboard", "Hold your fist"


class Form(ABC):
    def __init__(self) -> None:
        self.answer: str | None = None
        """The action that ended it."""
        self.next_due_s = 0.0
        self.status = HandStatus()
        self.page = Page((1, 1))
        self._canvas = Canvas()
        self._hovered: str | None = None
        self._focused: str | None = None
        """Chosen by keys. Without it, Enter means the gold button, wherever a pointer happens to lie."""
        self._pressed: str | None = None
        self._control = Control()
        self._presses = HandPresses()
        self.hand_at: Point | None = None
        self.dwells = False
        """Keeping still stands in for a fist."""

    @abstractmethod
    def compose(self, page: Page) -> None: ...

    def act(self, action: str) -> None:
        self.answer = action

    def advance(self, now_s: float) -> float:
        """Do whatever time brings, and say when to be called again."""
        return inf

    @property
    def is_done(self) -> bool:
        return self.answer is not None

    def handle(self, message: object) -> None:
        match message:
            case Resize(size):
                self._canvas.forget()
                self._hovered = self._focused = None
                self._lay_out(size)
            case PointerEvent(device=Device.MOUSE):  # a hand's events from another screen's tracker are stale
                self.point(message)
            case Key(name, time_s):
                self._control.give_to(None, time_s)
                self.hand_at, self._presses = None, HandPresses()
                self._key(name)

    def point(self, event: PointerEvent) -> None:
        unit, (width, height) = self.page.unit_px, self.page.size
        at = event.position[0] * width, event.position[1] * height
        in_widths = at[0] / unit, at[1] / unit
        if not self._control.admits(event.device, event.action, in_widths, event.time_s, busy=False):
            return
        self._control.give_to(event.device, event.time_s)
        is_hand, is_gone = event.device is Device.HAND, event.action is Action.CANCEL
        under = None if is_gone else self._button_at(at, HAND_SLACKS if is_hand else (0,))
        self._hovered, self._focused = under.argument if under else None, None
        self.hand_at = at if is_hand and not is_gone else None
        if is_hand:  # it acts as it closes, since it may drift before it opens
            target = None if self._hovered in self.page.needing_keys else under
            if self._presses.acts(event, in_widths, target, self.dwells):
                self._choose(self._hovered)
        elif event.action is Action.PRESS:
            self._pressed = self._hovered
        elif event.action is Action.RELEASE:
            pressed, self._pressed = self._pressed, None
            self._choose(pressed if pressed == self._hovered else None)

    def draw(self, surface: pygame.Surface, now_s: float) -> bool:
        self.next_due_s = self.advance(now_s)
        self._lay_out(surface.size)
        sprites, unit = list(self.page.sprites), self.page.unit_px
        marked = self._focused or self._hovered
        for button in self.page.buttons:
            sprites += controls.button_sprites(button, unit, button.enabled and button.argument == marked)
        if self.hand_at:
            sprites += self._hand_sprites(self.hand_at, now_s)
        return self._canvas.show(surface, sprites)

    @property
    def _enabled(self) -> list[Button]:
        return [button for button in self.page.buttons if button.enabled]

    def _button_at(self, at: Point, slacks: tuple[float, ...]) -> Button | None:
        unit, buttons = self.page.unit_px, self.page.buttons
        near = (each for slack in slacks for each in buttons if each.box.grown(slack * unit).holds(at))
        button = next(near, None)
        return button if button and button.enabled else None

    def _hand_sprites(self, at: Point, now_s: float) -> list[Sprite]:
        unit = self.page.unit_px
        pictures = [*ring_pictures(self._presses.ring, now_s, unit), cursor(self.status, False, unit)]
        sprites = [paint.centred(picture, at) for picture in pictures]
        under = next((each for each in self._enabled if each.argument == self._hovered), None)
        if under and under.argument in self.page.needing_keys:
            sprites.append(self.page.tip(NEEDS_KEYS, under.box))
        elif under and under.needs_hold and not self.dwells:
            sprites.append(self.page.tip(NEEDS_HOLD, under.box))
        return sprites

    def _lay_out(self, size: tuple[int, int]) -> None:
        self.page = Page(size)
        self.compose(self.page)

    def _key(self, name: str) -> None:
        actions = [button.argument for button in self._enabled]
        marked = self._focused if self._focused in actions else None
        if name == "escape":
            self._choose(CANCEL if CANCEL in actions else None)
        elif name == "return":
            self._choose(marked or next((each.argument for each in self._enabled if each.primary), None))
        elif name in KEY_STEPS and actions:
            self._focused = actions[(actions.index(marked) + KEY_STEPS[name]) % len(actions) if marked else 0]

    def _choose(self, action: str | None) -> None:
        if action and not self.is_done:
            self.act(action)
            if not self.is_done:
                self._lay_out(self.page.size)
