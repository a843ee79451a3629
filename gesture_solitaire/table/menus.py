"""The pages that are open over the cards, what they show of the world outside, and what their buttons do."""

from collections.abc import Callable
from datetime import date

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.saved.statistics import Statistics
from gesture_solitaire.table.effects import DealWanted, Output, Request, StatisticsReset
from gesture_solitaire.table.inputs import CameraFound, History, Tallied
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
        self.history = Statistics(())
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

    @property
    def today(self) -> date | None:
        """Unknown to a table that keeps no statistics."""
        return self.statistics.today if self.statistics else None

    def is_showing(self, page: Page) -> bool:
        return page in self._pages

    def sheet(self, width: float, title: str) -> Sheet:
        return Sheet(self.state.layout.card_px, width, title)

    def update(self, news: Tallied | History | CameraFound) -> None:
        match news:
            case Tallied():
                self.statistics = news
            case History(statistics):
                self.history = statistics
            case CameraFound(found):
                self.has_camera = found

    def open(self, page: Page) -> None:
        self._show([*(other for other in self._pages if other is not page), page])

    def replace(self, page: Page) -> None:
        self._show([*self._pages[:-1], page])

    def close(self) -> None:
        self._show(self._pages[:-1])

    def close_all(self) -> None:
        self._show([])

    def celebrate(self, page: Page) -> None:
        self._celebration = page
        self._show([page], "win")

    def configure(self, name: str, value: object) -> None:
        self._output.sound("button")
        self.state.configure(**{name: value})

    def ask_for_deal(self) -> None:
        self._output.sound("button")
        settings = self.state.settings
        self._output.emit(DealWanted(settings.rules, settings.winnable_only, settings.difficulty))

    def reset_statistics(self) -> None:
        self._output.emit(StatisticsReset())
        self.close()

    def deal(self, game: Game) -> None:
        self._pages = []
        self.state.deal(game)
        if self.state.is_kiosk and self.has_camera:  # it may be the next in the queue who asks
            self._lesson.start()

    def start_lesson(self) -> None:
        self.close_all()
        self._lesson.start()

    def request(self, request: Request) -> None:
        self._show([page for page in self._pages if page is self._celebration])
        self._output.emit(request)

    def _show(self, pages: list[Page], sound: str = "button") -> None:
        self._pages = pages
        self._selection.mark(None)
        self._output.sound(sound)
