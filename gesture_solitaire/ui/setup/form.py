"""A screen that is one page of buttons, worked by mouse, keys or hand."""

from abc import ABC, abstractmethod
from math import inf

import pygame

from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.table.inputs import Key, Resize
from gesture_solitaire.table.widgets import Button
from gesture_solitaire.ui import controls, paint
from gesture_solitaire.ui.canvas import Canvas
from gesture_solitaire.ui.hand_display import cursor
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.ui.setup.page import Page

CANCEL = "cancel"
"""The action that Escape stands for, if a button has it."""
KEY_STEPS = {"tab": 1, "right": 1, "down": 1, "left": -1, "up": -1}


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
        self.hand_at: tuple[float, float] | None = None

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
                self._focused = None
                self.point(message)
            case Key(name):
                self._key(name)

    def point(self, event: PointerEvent) -> None:
        """A mouse acts when it lets go, and a hand as it closes, since it may drift before it opens."""
        at = event.position[0] * self.page.size[0], event.position[1] * self.page.size[1]
        is_hand, is_gone = event.device is Device.HAND, event.action is Action.CANCEL
        slack_px = 0.06 * self.page.unit_px * is_hand
        under = next((each.argument for each in self._enabled if each.box.grown(slack_px).holds(at)), None)
        self._hovered = under = None if is_gone else under
        self.hand_at = at if is_hand and not is_gone else None
        if event.action is Action.PRESS and not is_hand:
            self._pressed = under
        elif event.action is Action.PRESS or (event.action is Action.RELEASE and not is_hand):
            pressed, self._pressed = self._pressed, None
            if is_hand or under == pressed:
                self._choose(under)

    def draw(self, surface: pygame.Surface, now_s: float) -> bool:
        self.next_due_s = self.advance(now_s)
        self._lay_out(surface.size)
        sprites, unit = list(self.page.sprites), self.page.unit_px
        marked = self._focused or self._hovered
        for button in self.page.buttons:
            sprites += controls.button_sprites(button, unit, button.enabled and button.argument == marked)
        if self.hand_at:
            sprites.append(paint.centred(cursor(self.status, False, unit), self.hand_at))
        return self._canvas.show(surface, sprites)

    @property
    def _enabled(self) -> list[Button]:
        return [button for button in self.page.buttons if button.enabled]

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
