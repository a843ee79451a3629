"""What the screens share, and the standby that it goes into when nobody is there."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace

from gesture_solitaire.app.loop import Loop
from gesture_solitaire.app.pipeline import TrackingResult
from gesture_solitaire.app.tracking import Tracking
from gesture_solitaire.app.tuning import mounting_of, with_mounting
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.capture.source import Source
from gesture_solitaire.pointer import Action, CameraView, PointerEvent, Trigger
from gesture_solitaire.saved.settings import Mounting
from gesture_solitaire.saved.store import Store
from gesture_solitaire.table.inputs import Key, Tick
from gesture_solitaire.ui.sound import Sounds
from gesture_solitaire.ui.window import Window

STANDBY_AFTER_S = 15 * 60
WAKERS = Trigger.FIST, Trigger.KEY


@dataclass(frozen=True)
class App:
    loop: Loop
    store: Store
    tracking: Tracking
    sounds: Sounds

    @property
    def mounting(self) -> Mounting:
        """Of the camera in use."""
        return mounting_of(self.store.settings, self.tracking.source)

    def remount(self, mounting: Mounting) -> None:
        self.store.save_settings(with_mounting(self.store.settings, mounting))

    def use_camera(self, source: Source | None, view: CameraView | None = None) -> None:
        """With no view, it keeps the one that is remembered for that camera."""
        if source and view:
            self.remount(replace(mounting_of(self.store.settings, source), view=view))
        self.tracking.use_camera(source)

    def choose_view(self, view: CameraView | None) -> None:
        """It is remembered for the camera in use. None goes back to guessing."""
        self.remount(replace(self.mounting, view=view))


@contextmanager
def open_app(window: Window, store: Store, profile: Profile, is_recording: bool = False) -> Iterator[App]:
    """With no camera yet."""
    loop = Loop(window)
    with closing(Tracking(loop, store, profile, is_recording)) as tracking:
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
            # A player who rests or squeezes may have no key or mouse to wake it with.
            case Tick(time_s) if (
                time_s - self._active_s >= STANDBY_AFTER_S and self._app.store.settings.trigger in WAKERS
            ):
                self._set_asleep(True)

    def _set_asleep(self, is_asleep: bool) -> None:
        if is_asleep != self._is_asleep:
            self._is_asleep, tracking = is_asleep, self._app.tracking
            self._app.loop.window.allow_screen_saver(is_asleep)
            (tracking.sleep if is_asleep else tracking.wake)()
