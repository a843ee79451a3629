"""The game as a player launches it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from gesture_solitaire.app.loop import Loop
from gesture_solitaire.app.pipeline import Pipeline
from gesture_solitaire.app.script import Opening
from gesture_solitaire.app.session import choose_deal
from gesture_solitaire.app.table_screen import TableScreen
from gesture_solitaire.app.tracking import tracking
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.capture.camera import Camera
from gesture_solitaire.klondike.advisor import Advisor
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.saved.store import Store
from gesture_solitaire.storage import player_folder
from gesture_solitaire.table.effects import Request
from gesture_solitaire.table.inputs import Notice, Tick
from gesture_solitaire.ui.sound import Sounds
from gesture_solitaire.ui.window import Window


@dataclass
class App:
    """What the screens share. An errand may change the camera or the profile, and play goes on with it."""

    loop: Loop
    store: Store
    session: Pipeline
    sounds: Sounds
    profile: Profile
    camera: Camera | None = None
    notice: str = ""
    """To be shown when the table next is."""

    def run(self, errands: Mapping[Request, Callable[[App], None]]) -> None:
        """Play until the player quits. An errand runs its own screen on the loop."""
        screen = TableScreen(self.loop.window, self.session, self.sounds)
        while not self.loop.is_closed:
            screen.handle(Tick(self.loop.now_s()))
            if self.notice:
                screen.handle(Notice(self.notice))
                self.notice = ""
            with self.tracking():
                self.loop.run(screen)
            request, screen.request = screen.request, None
            if request is None or request is Request.QUIT:
                return
            for device in Device:  # the press that made the request will end on another screen
                screen.handle(PointerEvent(Action.CANCEL, (0, 0), self.loop.now_s(), device))
            errands[request](self)

    def tracking(self) -> AbstractContextManager[None]:
        return tracking(self.loop, self.camera, self.profile, self.session.recorder is not None)

    def close(self) -> None:
        self.session.handle(Tick(self.loop.now_s()))
        self.session.save()
        if self.camera:
            self.camera.close()


@contextmanager
def open_app(
    deal: int | None = None,
    draw: int | None = None,
    profile: Profile | None = None,
    record: Path | None = None,
    force: bool = False,
) -> Iterator[App]:
    """With no camera yet. Raises `NoScreenError` before any file is touched."""
    with Window() as window, Store(player_folder()) as store, Advisor() as advisor:
        game, elapsed_s = first_game(store, advisor, deal, draw)
        settings = replace(store.settings, draw=draw or store.settings.draw)
        profiles = Profiles(store)
        with Pipeline(
            Opening.of(game, settings, window.size, elapsed_s), store, advisor, record, force
        ) as session:
            app = App(Loop(window), store, session, Sounds(), profile or profiles.chosen or Profile())
            warnings = ["A move in this deal gives up your saved game."] if session.spares_saved_game else []
            app.notice = " ".join([*profiles.problems, *warnings])
            with closing(app):
                yield app


def first_game(store: Store, advisor: Advisor, deal: int | None, draw: int | None) -> tuple[Game, float]:
    """The saved game and its clock, unless another deal or draw is asked for."""
    saved = store.game
    if saved and deal in (None, saved.deal) and draw in (None, saved.rules.draw):
        return saved, store.elapsed_s
    rules = replace(store.settings.rules, draw=draw or store.settings.draw)
    return Game(deal or choose_deal(advisor, rules, store.settings.winnable_only), rules), 0.0
