"""The demo in a window, at a person's pace."""

from collections.abc import Iterator
from math import inf
from pathlib import Path

import pygame

from gesture_solitaire.app.app import App
from gesture_solitaire.app.demo import Demo
from gesture_solitaire.app.loop import Loop, Screen
from gesture_solitaire.app.pipeline import TrackingResult
from gesture_solitaire.app.session import Session
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.pointer import Action, CameraView, Device, PointerEvent, Trigger
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.screens.table import TableScreen
from gesture_solitaire.simulation.arm import FPS, Body
from gesture_solitaire.table.inputs import Input, Key, Notice, Resize
from gesture_solitaire.ui.sound import Sounds

GREETING = "The drawn hand in the corner is playing. {} to stop it."
BY_MOUSE, BY_FIST, BY_RETURN = "Click or press a key", "Click or make a fist", "Take your hand away and back"
WAYS_OUT = {Trigger.FIST: BY_FIST, Trigger.DWELL: BY_RETURN}
CELEBRATION_S = 8.0


class DemoScreen(Screen):
    """The viewer's own input does not reach the table: a press of any kind ends the demo."""

    def __init__(self, screen: TableScreen, results: Iterator[TrackingResult | Input], way_out: str) -> None:
        self._screen = screen
        self._results = results
        self._behind_s = -inf
        """How far the demo's clock is behind the loop's."""
        self._next_frame_s = 0.0
        self._end_s = inf
        self._way_out = way_out
        self._hand_has_left = False

    def handle(self, message: object) -> None:
        match message:
            case Resize():
                self._screen.handle(message)
            case Key(name) if name != "f11":
                self.is_done = True
            case PointerEvent(action=Action.PRESS):
                self.is_done = True
            case PointerEvent(action=action, device=Device.HAND) if self._way_out == BY_RETURN:
                self.is_done |= self._hand_has_left and action is Action.MOVE
                self._hand_has_left |= action is Action.CANCEL
            case TrackingResult(events=events):
                for event in events:
                    self.handle(event)

    def draw(self, surface: pygame.Surface, now_s: float) -> bool:
        # On a slow machine the demo's clock waits for its frames, so that the same game is played.
        self._behind_s = max(self._behind_s, now_s - self._next_frame_s - 0.5 / FPS)
        time_s = now_s - self._behind_s
        if time_s >= self._next_frame_s:
            self._next_frame_s += 1 / FPS
            for result in self._results:
                self._screen.handle(result)
                if isinstance(result, TrackingResult) and isinstance(result.input, Frame):
                    break
            else:
                self._end_s = min(self._end_s, time_s + CELEBRATION_S)
        self.is_done |= time_s >= self._end_s
        has_changed = self._screen.draw(surface, time_s)
        self.next_due_s = min(self._screen.next_due_s, self._next_frame_s) + self._behind_s
        return has_changed


def watch(
    demo: Demo,
    loop: Loop,
    sounds: Sounds,
    looks: Settings | None = None,
    record: Path | None = None,
    force: bool = False,
    way_out: str = BY_MOUSE,
) -> Session:
    with Session(demo.opening(looks, loop.window.size), record=record, force=force) as session:
        screen = TableScreen(loop.window, session, sounds)
        screen.handle(Notice(GREETING.format(way_out)))
        loop.run(DemoScreen(screen, demo.track(session), way_out))
    return session


def show_demo(app: App) -> None:
    """What the game's Demo button does. It plays with the view and the trigger that are in use."""
    settings = app.store.settings
    by_hand = WAYS_OUT.get(settings.trigger, BY_MOUSE)
    demo = Demo(body=Body(app.tracking.status.view or CameraView.DOWN), trigger=settings.trigger)
    watch(demo, app.loop, app.sounds, settings, way_out=by_hand if app.tracking.is_live else BY_MOUSE)
