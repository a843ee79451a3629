"""The game as a player launches it: the table, and the way from it to each other screen."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from gesture_solitaire.app.app import App, open_app
from gesture_solitaire.app.recording import Opening
from gesture_solitaire.app.session import Session, first_game
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.capture.camera import parse_source
from gesture_solitaire.capture.devices import list_cameras
from gesture_solitaire.capture.source import Source
from gesture_solitaire.errors import UserError
from gesture_solitaire.klondike.advisor import Advisor
from gesture_solitaire.pointer import CameraView, Trigger
from gesture_solitaire.saved.store import Store
from gesture_solitaire.screens.camera import BY_MOUSE, DEMO, choose_camera
from gesture_solitaire.screens.ease import OPTIONS
from gesture_solitaire.screens.table import TableScreen
from gesture_solitaire.storage import player_folder
from gesture_solitaire.table.effects import Request
from gesture_solitaire.table.inputs import CameraFound, Configured, Key, Notice, Tick
from gesture_solitaire.ui.window import Window
lazy from gesture_solitaire.screens.demo import show_demo
lazy from gesture_solitaire.screens.profiles import calibrate


class Play:
    def __init__(self, app: App, session: Session, warnings: list[str]) -> None:
        """The warnings are shown when the table first is."""
        self.app = app
        self.session = session
        self._screen = TableScreen(app.loop.window, session, app.sounds)
        self._warnings = warnings

    def start_camera(self, source: Source | None, view: CameraView | None = None) -> None:
        """The one asked for, or else the one remembered. On a first run with cameras, the player picks."""
        remembered = self.app.store.camera
        if source is None and remembered is None and list_cameras():
            self._show(Request.CAMERA, view)
            return
        if source is None and remembered != BY_MOUSE:
            try:
                source = parse_source(remembered)
            except UserError as error:  # the settings were edited by hand
                self._warnings.append(str(error))
        self.app.use_camera(source, view)

    def run(self) -> None:
        """Until the player quits."""
        if self._warnings:
            self.app.loop.post(Notice(" ".join(self._warnings)))
        while True:
            with self.app.loop.listening(self._tell_of_carrying):
                self.app.loop.run(self._screen)
            request = self._screen.take_request()
            if self.app.loop.is_closed or request is None or request is Request.QUIT:
                return
            self._show(request)

    def close(self) -> None:
        self.session.handle(Tick(self.app.loop.now_s()))
        self.session.save()
        store, window = self.app.store, self.app.loop.window
        if window.chosen_size:
            store.save_settings(replace(store.settings, window_size=window.chosen_size))

    def _show(self, request: Request, view: CameraView | None = None) -> None:
        app, session = self.app, self.session
        with app.loop.listening(self._hear_of_camera):
            match request:
                case Request.CAMERA:
                    if choose_camera(app, view=view) == DEMO:
                        show_demo(app)
                case Request.CALIBRATE:
                    calibrate(app)
                case Request.DEMO:
                    show_demo(app)
        if app.loop.window.is_full_screen != session.table.settings.full_screen:
            session.handle(Key("f11", app.loop.now_s()))
        chosen = {name: getattr(app.store.settings, name) for name in OPTIONS}
        if (settings := replace(session.table.settings, **chosen)) != session.table.settings:
            session.handle(Configured(settings))
        if session.recorder:  # other screens' frames are not recorded, so a replay must not depend on them
            app.tracking.restart()
        self._screen.handle(app.tracking.status)

    def _tell_of_carrying(self, _: object) -> None:
        self.app.tracking.is_carrying = self.session.table.carry is not None

    def _hear_of_camera(self, message: object) -> None:
        if isinstance(message, CameraFound):
            self.session.handle(message)


@contextmanager
def open_game(
    deal: int | None = None,
    draw: int | None = None,
    profile: Profile | None = None,
    record: Path | None = None,
    force: bool = False,
    trigger: Trigger | None = None,
) -> Iterator[Play]:
    """With no camera yet. Raises `NoScreenError` before any file is touched."""
    with Window() as window, Store(player_folder()) as store, Advisor() as advisor:
        store.save_settings(replace(store.settings, trigger=trigger or store.settings.trigger))
        game, elapsed_s = first_game(store, advisor, deal, draw)
        settings, profiles = replace(store.settings, draw=draw or store.settings.draw), Profiles(store)
        window.resize(settings.window_size)
        window.set_full_screen(settings.full_screen)
        with (
            Session(
                Opening.of(game, settings, window.size, elapsed_s), store, advisor, record, force
            ) as session,
            open_app(window, store, profile or profiles.chosen or Profile(), record is not None) as app,
        ):
            warnings = ["A move in this deal gives up your saved game."] if session.spares_saved_game else []
            with closing(Play(app, session, [*profiles.problems, *warnings])) as play:
                yield play
