"""The game as a player launches it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from gesture_solitaire.app.loop import Loop
from gesture_solitaire.app.session import Session, choose_deal
from gesture_solitaire.app.table_screen import TableScreen
from gesture_solitaire.klondike.advisor import Advisor
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.saved.store import Store
from gesture_solitaire.storage import player_folder
from gesture_solitaire.table.effects import Request
from gesture_solitaire.table.inputs import Notice, Tick
from gesture_solitaire.table.table import Table
from gesture_solitaire.ui.sound import Sounds
from gesture_solitaire.ui.window import Window


@dataclass(frozen=True)
class App:
    """What the screens share."""

    loop: Loop
    store: Store
    session: Session
    sounds: Sounds

    def run(self, errands: Mapping[Request, Callable[["App"], None]]) -> None:
        """Play until the player quits. An errand runs its own screen on the loop, and then play goes on."""
        screen = TableScreen(self.loop.window, self.session, self.sounds)
        while True:
            self.loop.run(screen)
            request, screen.request = screen.request, None
            if request is None or request is Request.QUIT:
                return
            for device in Device:  # the press that made the request will end on another screen
                screen.handle(PointerEvent(Action.CANCEL, (0, 0), self.loop.now_s(), device))
            if request in errands:
                errands[request](self)
            else:
                screen.handle(Notice("That is not available here."))


@contextmanager
def open_app(deal: int | None = None, draw: int | None = None) -> Iterator[App]:
    """Raises `NoScreenError` before any of the player's files is touched."""
    with Window() as window, Store(player_folder()) as store, Advisor() as advisor:
        game, elapsed_s = first_game(store, advisor, deal, draw)
        settings = replace(store.settings, draw=draw or store.settings.draw)
        app = App(
            Loop(window),
            store,
            Session(Table(game, settings, window.size, elapsed_s), store, advisor),
            Sounds(),
        )
        try:
            yield app
        finally:
            app.session.handle(Tick(app.loop.now_s()))
            app.session.save()


def first_game(store: Store, advisor: Advisor, deal: int | None, draw: int | None) -> tuple[Game, float]:
    """The saved game and its clock, unless another deal or draw is asked for."""
    saved = store.game
    if saved and deal in (None, saved.deal) and draw in (None, saved.rules.draw):
        return saved, store.elapsed_s
    rules = replace(store.settings.rules, draw=draw or store.settings.draw)
    return Game(deal or choose_deal(advisor, rules, store.settings.winnable_only), rules), 0.0
