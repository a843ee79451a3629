"""A screen that is one page of words, pictures and buttons, worked by hand, mouse or keys."""

from abc import abstractmethod
from dataclasses import replace
from functools import partial
from typing import Any

import pygame

from gesture_solitaire.app.app import App
from gesture_solitaire.app.loop import FRAME_S, Screen
from gesture_solitaire.app.pipeline import TrackingResult
from gesture_solitaire.pointer import PointerEvent, Pressing
from gesture_solitaire.table.inputs import Key, Resize, Shown, Tick
from gesture_solitaire.ui import controls
from gesture_solitaire.ui.canvas import Canvas
from gesture_solitaire.ui.form_page import FormPage
from gesture_solitaire.ui.hand_display import cursor_sprites
from gesture_solitaire.widgets.controller import Controller
from gesture_solitaire.widgets.offer import Targets
from gesture_solitaire.widgets.sheet import Button

CANCEL = "cancel"
TICK_S = 0.5
SLACK_WIDTHS = 0.4
"""With no cards between the buttons, a hand that misses by this much still means the nearest."""


class Form(Screen):
    """Write `compose`, and give the form to `app.loop.run`."""

    takes_rest = False
    """Resting on any of its buttons presses it, whatever the trigger."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.answer: str | None = None
        """Given by the button that ended the form. None if the window was closed."""
        self.status = app.tracking.status
        self.page = FormPage((1, 1))
        self.controller = Controller()
        self._canvas = Canvas()

    @property
    def pressing(self) -> Pressing:
        return self.app.store.settings.pressing

    @abstractmethod
    def compose(self, page: FormPage) -> None:
        """Fill an empty page from the form's state. It is called again after every message."""

    def exit_button(self, label: str, answer: str, **looks: Any) -> Button:
        """One that ends the form. `looks` are fields of `Button`. Escape presses the one that cancels."""
        return Button(
            label, partial(self.finish, answer), shortcuts=("escape",) * (answer == CANCEL), **looks
        )

    def finish(self, answer: str) -> None:
        self.answer, self.is_done = answer, True

    def tick(self, now_s: float) -> None:
        """Called twice a second, for whatever time alone brings."""

    def track(self, result: TrackingResult) -> None:
        self.status = result.status
        for event in result.events:
            self.handle(event)

    def handle(self, message: object) -> None:
        if self.is_done:
            return
        size = self.page.size
        match message:
            case Resize(size):
                self._canvas.forget()
            case Shown(by_hand, time_s):
                self.answer, self.status = None, self.app.tracking.status
                self.controller.enter(by_hand, time_s)
            case Tick(time_s):
                self.controller.tick(time_s)
                self.tick(time_s)
            case TrackingResult():
                self.track(message)
            case PointerEvent(time_s=time_s):
                self.controller.point(message, time_s)
            case Key(name, time_s):
                self.controller.press_key(name, time_s)
        self.page = page = FormPage(size)
        self.compose(page)
        buttons = [
            replace(each, takes_rest=each.takes_rest or self.takes_rest) for each in page.whole.buttons
        ]
        targets = Targets(size, page.unit_px, buttons, page.title, self.pressing, SLACK_WIDTHS)
        self.controller.offer(targets, self.app.loop.now_s())
        self.next_due_s = min(self.next_due_s, self.controller.next_due_s)

    def draw(self, surface: pygame.Surface, now_s: float) -> bool:
        if now_s >= self.next_due_s:
            self.next_due_s = now_s + TICK_S
            self.handle(Tick(now_s))
        page, cursor, settings = self.page, self.controller.cursor, self.app.store.settings
        if cursor.ring:
            self.next_due_s = min(self.next_due_s, now_s + FRAME_S)
        sprites = [
            *page.sprites,
            *controls.panel_sprites(page.whole, page.unit_px, cursor.focused, None, settings.type_scale),
            *cursor_sprites(cursor, self.status, page.unit_px, now_s, settings.cursor_size),
        ]
        return self._canvas.show(surface, sprites)
