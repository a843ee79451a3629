"""The screen that shows a session's table and plays its sounds."""

from math import inf

import pygame

from gesture_solitaire.app.loop import FRAME_S, Screen
from gesture_solitaire.app.pipeline import TrackingResult
from gesture_solitaire.app.session import Session
from gesture_solitaire.pointer import PointerEvent
from gesture_solitaire.table.effects import Effect, Request, SettingsChanged, Sound
from gesture_solitaire.table.inputs import Input, Key, Resize, Tick
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.ui.renderer import Renderer
from gesture_solitaire.ui.sound import Sounds
from gesture_solitaire.ui.window import Window

THINKING_POLL_S = 0.05
EMPTY_PICTURE_S = 0.2
"""With no hand in it, the camera's picture is shown only this often."""


class TableScreen(Screen):
    """Takes the table's inputs, `TrackingResult` and `HandStatus`. A `Request` from the table ends it."""

    def __init__(self, window: Window, session: Session, sounds: Sounds) -> None:
        self._request: Request | None = None
        self.status = HandStatus()
        self.overlay: list[Sprite] = []
        """Drawn over the table, in place of its captions."""
        self._window = window
        self._session = session
        self._sounds = sounds
        self._renderer = Renderer()
        self._effects: list[Effect] = [Sound("deal")]
        self._has_news = True
        self._drawn_s = -inf
        self._coming_sounds: list[tuple[float, str]] = []

    def take_request(self) -> Request | None:
        request, self._request = self._request, None
        return request

    def handle(self, message: object) -> None:
        if isinstance(message, TrackingResult | PointerEvent | Key) and self._is_leaving:
            return  # or the end of the press that left would start the clock again
        if isinstance(message, TrackingResult):
            self._has_news |= bool(message.events)
            self._effects += self._session.handle(message)
            message = message.status
        if isinstance(message, HandStatus):
            before, self.status = self.status, message
            self._has_news |= bool(before.hand or message.hand) or before.message != message.message
            self.next_due_s = min(self.next_due_s, self._drawn_s + EMPTY_PICTURE_S)
        elif isinstance(message, Input):
            self._has_news = True
            self._effects += self._session.handle(message)
        if isinstance(message, Resize):
            self._renderer.forget()

    def draw(self, surface: pygame.Surface, now_s: float) -> bool:
        if not self._has_news and now_s < self.next_due_s:
            return False
        self._has_news, self._drawn_s = False, now_s
        session, table = self._session, self._session.table
        self._effects += session.handle(Tick(now_s)) if now_s >= table.next_due_s else session.poll()
        has_changed = self._renderer.draw(surface, table.view, now_s, self.status, self.overlay)
        self._carry_out_effects(now_s)
        self.next_due_s = min(
            table.next_due_s,
            now_s + FRAME_S if self._renderer.is_moving else inf,
            now_s + THINKING_POLL_S if session.is_thinking else inf,
            *(time_s for time_s, _ in self._coming_sounds),
        )
        return has_changed

    @property
    def _is_leaving(self) -> bool:
        return any(isinstance(effect, Request) for effect in self._effects)

    def _carry_out_effects(self, now_s: float) -> None:
        settings = self._session.table.settings
        # Sounds wait for the next turn of the loop, so that opening the audio device never delays a picture.
        for time_s, name in self._coming_sounds:
            if time_s <= now_s and settings.sound:
                self._sounds.play(name)
        self._coming_sounds = [sound for sound in self._coming_sounds if sound[0] > now_s]
        for effect in self._effects:
            if isinstance(effect, Sound):
                self._coming_sounds.append((now_s + effect.after_s, effect.name))
            elif isinstance(effect, Request):
                self._request, self.is_done, self._coming_sounds = effect, True, []
            elif isinstance(effect, SettingsChanged) and "full_screen" in effect.changes:
                self._window.set_full_screen(settings.full_screen)
        self._effects = []
