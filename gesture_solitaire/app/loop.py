"""The main loop. It shows one screen at a time, and sleeps until there is something to do."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

import pygame

from gesture_solitaire.table.inputs import Key, Resize, Shown, Tick
from gesture_solitaire.ui.window import Closed, Window

FRAME_S = 1 / 60
# Only this thread may ask for the window's events, and it cannot wait on both them and the inbox.
BUSY_POLL_S, IDLE_POLL_S, BUSY_FOR_S = 0.008, 0.03, 2.0


class Screen(ABC):
    is_done = False
    next_due_s = 0.0
    """When to draw again if nothing happens before. Infinite for never."""

    @abstractmethod
    def handle(self, message: object) -> None:
        """First a `Resize` and a `Shown`, then the window's events and whatever other threads post."""

    @abstractmethod
    def draw(self, surface: pygame.Surface, now_s: float) -> bool:
        """Say whether the surface changed. Others may have drawn on it before a `Resize`."""


class Loop:
    def __init__(self, window: Window, clock: Callable[[], float] = time.monotonic) -> None:
        self.window = window
        self.is_closed = False
        """Once set, every screen ends at once."""
        self._clock = clock
        self._started_s = clock()
        self._inbox: SimpleQueue[object] = SimpleQueue()
        self._listeners: list[Callable[[object], None]] = []
        self._by_hand = True

    def now_s(self) -> float:
        """The time that inputs must be stamped with. Any thread may ask."""
        return self._clock() - self._started_s

    def post(self, *messages: object) -> None:
        """Hand messages to the screen from any thread. They wake the loop at once, and none is dropped."""
        for message in messages:
            self._inbox.put(message)

    @property
    def backlog(self) -> int:
        """How many messages are waiting."""
        return self._inbox.qsize()

    def withdraw(self, kind: type) -> None:
        """Take back the waiting messages of one kind. Only the loop's own thread may."""
        self.post(*(message for message in self._wait(0) if not isinstance(message, kind)))

    @contextmanager
    def listening(self, listener: Callable[[object], None]) -> Iterator[None]:
        """Whichever screen is shown, the listener gets each event and post too, and a `Tick` every turn."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def run(self, screen: Screen) -> None:
        """Until the screen is done or the window is closed."""
        if self.is_closed:
            return
        size, used_s = self.window.size, self.now_s()
        screen.is_done, screen.next_due_s = False, 0.0
        screen.handle(Resize(size))
        screen.handle(Shown(self._by_hand, used_s))
        messages: list[object] = []
        while not (self.is_closed or screen.is_done):
            if events := self.window.events(self.now_s()):
                used_s = self.now_s()
            if is_resized := size != self.window.size:
                size = self.window.size
                screen.handle(Resize(size))
            for message in (*messages, *events):
                self._deliver(message, screen)
            now_s = self.now_s()
            for listener in self._listeners:
                listener(Tick(now_s))
            is_due = messages or events or is_resized or now_s >= screen.next_due_s
            if is_due and screen.draw(self.window.surface, now_s):
                self.window.show()
            self._by_hand = not events  # a screen that ends with no event from the window was left by hand
            poll_s = BUSY_POLL_S if now_s - used_s < BUSY_FOR_S else IDLE_POLL_S
            messages = [] if screen.is_done else self._wait(min(poll_s, screen.next_due_s - self.now_s()))

    def _deliver(self, message: object, screen: Screen) -> None:
        match message:
            case Closed() | Key("ctrl+q"):
                self.is_closed = True
            case Key("f11"):
                self.window.set_full_screen(not self.window.is_full_screen)
        for listener in self._listeners:
            listener(message)
        screen.handle(message)

    def _wait(self, longest_s: float) -> list[object]:
        messages: list[object] = []
        with suppress(Empty):
            messages.append(self._inbox.get(timeout=max(0, longest_s)))
            while True:
                messages.append(self._inbox.get_nowait())
        return messages
