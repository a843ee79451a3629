"""The main loop. It shows one screen at a time, and sleeps until there is something to do."""

import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Protocol

import pygame

from gesture_solitaire.table.inputs import Resize
from gesture_solitaire.ui.window import Closed, Window

FRAME_S = 1 / 60
# Only this thread may ask for the window's events, and it cannot wait on both them and the inbox.
BUSY_POLL_S, IDLE_POLL_S, BUSY_FOR_S = 0.008, 0.03, 2.0


class Screen(Protocol):
    @property
    def is_done(self) -> bool: ...

    @property
    def next_due_s(self) -> float:
        """When to draw again if nothing happens before. Infinite for never."""

    def handle(self, message: object) -> None:
        """A `Resize`, an event from the window, or whatever another thread has posted."""

    def draw(self, surface: pygame.Surface, now_s: float) -> bool:
        """Say whether the surface changed. Others may have drawn on it before a `Resize`."""


class Loop:
    def __init__(self, window: Window, clock: Callable[[], float] = time.monotonic) -> None:
        self.window = window
        self.is_closed = False
        """Once set, every screen ends at once."""
        self._clock = clock
        self._started_s = clock()
        self._inbox: SimpleQueue[tuple[object, ...]] = SimpleQueue()

    def now_s(self) -> float:
        """The time that inputs must be stamped with. Any thread may ask."""
        return self._clock() - self._started_s

    def post(self, *messages: object) -> None:
        """Hand messages to the screen from any thread. They wake the loop at once, and none is dropped."""
        self._inbox.put(messages)

    @property
    def backlog(self) -> int:
        """How many posts are waiting."""
        return self._inbox.qsize()

    def withdraw(self, kind: type) -> None:
        """Take back the waiting messages of one kind. Only the loop's own thread may, between screens."""
        if others := [message for message in self._wait(0) if not isinstance(message, kind)]:
            self.post(*others)

    def run(self, screen: Screen) -> None:
        """Until the screen is done or the window is closed. Its first message is a `Resize`."""
        size = None
        messages: list[object] = []
        used_s = self.now_s()
        while not (self.is_closed or screen.is_done):
            if events := self.window.events(self.now_s()):
                used_s = self.now_s()
            if size != self.window.size:
                size = self.window.size
                messages.insert(0, Resize(size))
            for message in (*messages, *events):
                if isinstance(message, Closed):
                    self.is_closed = True
                else:
                    screen.handle(message)
            now_s = self.now_s()
            if (messages or events or now_s >= screen.next_due_s) and screen.draw(self.window.surface, now_s):
                self.window.show()
            poll_s = BUSY_POLL_S if now_s - used_s < BUSY_FOR_S else IDLE_POLL_S
            messages = [] if screen.is_done else self._wait(min(poll_s, screen.next_due_s - self.now_s()))

    def _wait(self, longest_s: float) -> list[object]:
        messages: list[object] = []
        with suppress(Empty):
            messages += self._inbox.get(timeout=max(0, longest_s))
            while True:
                messages += self._inbox.get_nowait()
        return messages
