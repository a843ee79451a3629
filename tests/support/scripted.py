"""Runs screens on the real loop and tracking, with a script in place of the player, camera and clock."""

from contextlib import closing, contextmanager
from queue import Empty, Queue
from threading import Event

import pygame

from gesture_solitaire.app import loop, tracking
from gesture_solitaire.app.app import App, Standby
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.source import State, Status
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.screens.form import Form
from gesture_solitaire.table.inputs import Key
from gesture_solitaire.ui.sound import Sounds
from gesture_solitaire.ui.window import Closed, Typed

SIZE = (640, 480)
TURN_S = 1 / 8


class ScriptedCamera:
    """It works at once, unless its name says that it is busy, and gives only the frames that it is handed."""

    def __init__(self, source, clock):
        self.source = source
        self.is_closed = False
        self.status = Status(State.BUSY if "busy" in source.label else State.WORKING, "")
        self._frames, self._is_tracked, self._has_given = Queue(), Event(), False

    def give(self, frame):
        """Returns once the tracking thread has dealt with it and come back for another."""
        self._is_tracked.clear()
        self._frames.put(frame if self.status.is_live else None)
        assert self._is_tracked.wait(60)

    def next_frame(self, timeout_s):
        if self._has_given:
            self._has_given = False
            self._is_tracked.set()
        try:
            frame = self._frames.get(timeout=0.02)
        except Empty:
            return None
        self._has_given = True
        return frame

    def close(self):
        self.is_closed = True


class Script:
    """Stands in for the window. `steps(script)` is a generator, which gets a turn each time round the loop.

    When it ends, the window closes. `film` gives the camera a picture for every turn.
    """

    size, chosen_size = SIZE, None

    def __init__(self, steps, film=None, turn_s=TURN_S):
        self.surface = pygame.Surface(SIZE)
        self.now_s, self.turn_s, self.film = 0.0, turn_s, film
        self.is_full_screen = self.allows_screen_saver = False
        self.app = self.screen = self.session = None
        self._steps, self._events = steps(self), []

    @contextmanager
    def playing(self, store, monkeypatch, is_recording=False, camera=ScriptedCamera):
        monkeypatch.setattr(tracking, "Camera", camera)
        monkeypatch.setattr(loop, "BUSY_POLL_S", 0)
        monkeypatch.setattr(loop, "IDLE_POLL_S", 0)
        main_loop = loop.Loop(self, lambda: self.now_s)
        run = main_loop.run

        def noting_the_screen(screen):
            self.screen = screen
            run(screen)

        main_loop.run = noting_the_screen
        with closing(tracking.Tracking(main_loop, store, Profile(), is_recording)) as service:
            self.app = App(main_loop, store, service, Sounds())
            with main_loop.listening(Standby(self.app).handle):
                yield self.app

    def events(self, now_s):
        if next(self._steps, "ended") == "ended":
            self._events.append(Closed())
        self.now_s += self.turn_s
        if self.film and (camera := self.app.tracking.camera):
            camera.give(Frame(self.film(), self.now_s, round(self.now_s / self.turn_s)))
        events, self._events = self._events, []
        return events

    def show(self):
        pass

    def set_full_screen(self, wanted):
        self.is_full_screen = wanted

    def allow_screen_saver(self, is_allowed):
        self.allows_screen_saver = is_allowed

    def button(self, label):
        is_form = isinstance(self.screen, Form)
        buttons = self.screen.page.whole.buttons if is_form else self.session.table.buttons
        return next(button for button in buttons if button.label == label)

    def share_of(self, label):
        x, y = self.button(label).box.centre
        return x / SIZE[0], y / SIZE[1]

    def click(self, *labels):
        for label in labels:
            yield from self.wait(3)  # or it would be a double click
            assert self.button(label).enabled
            at = self.share_of(label)
            self._events += [
                PointerEvent(a, at, self.now_s, Device.MOUSE) for a in (Action.PRESS, Action.RELEASE)
            ]
            yield

    def keys(self, *names):
        for name in names:
            self._events.append(Key(name, self.now_s))
            yield

    def type(self, text):
        self._events.append(Typed(text))
        yield

    def wait(self, turns):
        for _ in range(turns):
            yield

    def until(self, condition, turns=1000):
        for _ in range(turns):
            if condition():
                return
            yield
        raise AssertionError("it never happened")
