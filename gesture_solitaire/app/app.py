"""What the screens share, and the standby that it goes into when nobody is there."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from gesture_solitaire.app.loop import Loop
from gesture_solitaire.app.pipeline import TrackingResult
from gesture_solitaire.app.tracking import Tracking
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.pointer import Action, PointerEvent
from gesture_solitaire.saved.store import Store
from gesture_solitaire.table.inputs import Key, Tick
from gesture_solitaire.ui.sound import Sounds
from gesture_solitaire.ui.window import Window

STANDBY_AFTER_S = 15 * 60


@dataclass(frozen=True)
class App:
    loop: Loop
    store: Store
    tracking: Tracking
    sounds: Sounds


@contextmanager
def open_app(window: Window, store: Store, profile: Profile, is_recording: bool = False) -> Iterator[App]:
    """With no camera yet."""
    loop = Loop(window)
    with closing(Tracking(loop, profile, is_recording)) as tracking:
        app = App(loop, store, tracking, Sounds())
        with loop.listening(Standby(app).handle):
            yield app


class Standby:
    """With no hand and no input for a long time, the camera is released and the screen saver may run."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._active_s = app.loop.now_s()
        self._is_asleep = False

    def handle(self, message: object) -> None:
        match message:
            case Key(time_s=time_s) | PointerEvent(action=Action.MOVE | Action.PRESS, time_s=time_s):
                self._active_s = time_s
                self._set_asleep(False)
            case TrackingResult(status=status) if status.hand:
                self._active_s = self._app.loop.now_s()
            # A player who dwells may have no key or mouse to wake it with.
            case Tick(time_s) if (
                time_s - self._active_s >= STANDBY_AFTER_S and not self._app.store.settings.dwell
            ):
                self._set_asleep(True)

    def _set_asleep(self, is_asleep: bool) -> None:
        if is_asleep != self._is_asleep:
            self._is_asleep, tracking = is_asleep, self._app.tracking
            self._app.loop.window.allow_screen_saver(is_asleep)
            (tracking.sleep if is_asleep else tracking.wake)()
