"""The pages that are open over the cards, what they show of the world outside, and what their buttons do."""

from collections.abc import Callable

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.table.effects import DealWanted, Output, Request
from gesture_solitaire.table.inputs import CameraFound, Tallied
from gesture_solitaire.table.lesson import Lesson
from gesture_solitaire.table.selection import Selection
from gesture_solitaire.table.state import GameState
from gesture_solitaire.widgets.sheet import Panel, Sheet

type Page = Callable[[Menus], Sheet]
"""One of the functions in `pages.py`. A page that has state of its own takes it as further arguments."""


class Menus:
    def __init__(self, output: Output, state: GameState, selection: Selection, lesson: Lesson) -> None:
        self.state = state
        self.statistics: Tallied | None = None
        self.has_camera = True
        self._output = output
        self._selection = selection
        self._lesson = lesson
        self._pages: list[Page] = []
        self._celebration: Page | None = None

    @property
    def is_open(self) -> bool:
        return bool(self._pages)

    @property
    def is_modal(self) -> bool:
        """Every page but the win's puts the sidebar out of reach."""
        return self.is_open and self._pages[-1] is not self._celebration

    @property
    def is_celebrating(self) -> bool:
        return self._celebration in self._pages

    @property
    def panel(self) -> Panel | None:
        return self._pages[-1](self).centred_on(self.state.layout.board.centre) if self._pages else None

    def sheet(self, width: float, title: str) -> Sheet:
        return Sheet(self.state.layout.card_px, width, title)

    def update(self, news: Tallied | CameraFound) -> None:
        if isinstance(news, Tallied):
            self.statistics = news
        else:
            self.has_camera = news.found

    def open(self, page: Page) -> None:
        self._show([*(other for other in self._pages if other is not page), page])

    def replace(self, page: Page) -> None:
        self._show([*self._pages[:-1], page])

    def close(self) -> None:
        self._show(self._pages[:-1])

    def celebrate(self, page: Page) -> None:
        self._celebration = page
        self._show([page], "win")

    def configure(self, name: str, value: object) -> None:
        self._output.sound("button")
        self.state.configure(**{name: value})

    def ask_for_deal(self) -> None:
        self._output.sound("button")
        self._output.emit(DealWanted(self.state.settings.rules, self.state.settings.winnable_only))

    def deal(self, game: Game) -> None:
        self._pages = []
        self.state.deal(game)

    def start_lesson(self) -> None:
        self._show([])
        self._lesson.start()

    def request(self, request: Request) -> None:
        self._show([page for page in self._pages if page is self._celebration])
        self._output.emit(request)

    def _show(self, pages: list[Page], sound: str = "button") -> None:
        self._pages = pages
        self._selection.mark(None)
        self._output.sound(sound)
