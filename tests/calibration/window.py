"""Runs screens as the main loop does, with a script in place of the player and the clock."""

import pygame

from gesture_solitaire.capture.source import State, Status
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.table.inputs import Resize

SIZE = (640, 480)


class ScriptedLoop:
    """The script is a generator, which gets a turn after each drawing. When it ends, the window closes."""

    def __init__(self, script, clock):
        self.now_s = clock
        self.is_closed = False
        self.screen = None
        self._surface = pygame.Surface(SIZE)
        self._script = script(self)

    def run(self, screen):
        self.screen = screen
        screen.handle(Resize(SIZE))
        while not (self.is_closed or screen.is_done):
            screen.draw(self._surface, self.now_s())
            if not screen.is_done:
                self.is_closed = next(self._script, "ended") == "ended"

    def button(self, label):
        return next(button for button in self.screen.page.buttons if button.label == label)

    def share_of(self, label):
        x, y = self.button(label).box.centre
        return x / SIZE[0], y / SIZE[1]

    def click(self, label):
        assert self.button(label).enabled
        at = self.share_of(label)
        for action in (Action.PRESS, Action.RELEASE):
            self.screen.handle(PointerEvent(action, at, self.now_s(), Device.MOUSE))

    def until(self, condition, turns=1000):
        for _ in range(turns):
            if condition():
                return
            yield
        raise AssertionError("it never happened")


class ScriptedCamera:
    def __init__(self, film):
        self.film = film
        self.status = Status(State.WORKING, "")

    def next_frame(self, timeout_s):
        return self.film() if self.status.is_live else None
