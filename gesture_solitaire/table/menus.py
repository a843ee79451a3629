"""Which panels are open, which button is pointed at, and what each command does."""

from gesture_solitaire.klondike.deals import FIRST_DEAL, LAST_DEAL
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Scoring
from gesture_solitaire.table import pages
from gesture_solitaire.table.agenda import Agenda
from gesture_solitaire.table.board import Board
from gesture_solitaire.table.counsel import Counsel
from gesture_solitaire.table.effects import DealWanted, Request
from gesture_solitaire.table.geometry import Point
from gesture_solitaire.table.inputs import Tallied
from gesture_solitaire.table.lesson import lesson_move, lesson_panel
from gesture_solitaire.table.sidebar import sidebar
from gesture_solitaire.table.widgets import Button, Command, Page, Panel


class Menus:
    def __init__(self, agenda: Agenda, board: Board, counsel: Counsel) -> None:
        self.focus: tuple[Command, str] | None = None
        self.tally: Tallied | None = None
        self.offers_demo = False
        self.has_seen_hand = False
        self.is_teaching = False
        self.is_lesson_aside = False
        """The player has carried on with the mouse or the keys."""
        self._agenda = agenda
        self._board = board
        self._match = board.match
        self._counsel = counsel
        self._pages: list[Page] = []
        self._typed = ""

    @property
    def page(self) -> Page | None:
        return self._pages[-1] if self._pages else None

    @property
    def is_celebrating(self) -> bool:
        return Page.WON in self._pages

    @property
    def sidebar(self) -> Panel:
        return sidebar(self._board.layout, self._match, self._counsel, self.offers_demo)

    @property
    def lesson(self) -> Panel | None:
        if not self.is_teaching or self.is_lesson_aside or self.page or self._match.game.is_won:
            return None
        return lesson_panel(self._board, lesson_move(self._board, self._counsel))

    @property
    def panel(self) -> Panel | None:
        layout, match = self._board.layout, self._match
        unit = layout.card_px
        match self.page:
            case None:
                return None
            case Page.WON:
                sheet = pages.won(unit, match, self.tally)
            case Page.MENU:
                sheet = pages.menu(unit)
            case Page.NEW_GAME:
                sheet = pages.new_game(unit, match, self.has_seen_hand and not match.settings.dwell)
            case Page.DEAL_NUMBER:
                sheet = pages.deal_number(unit, self._typed, match.is_under_way)
            case Page.SETTINGS:
                sheet = pages.settings(unit, match.settings)
            case Page.STATISTICS:
                sheet = pages.statistics(unit, self.tally)
            case Page.HELP:
                sheet = pages.how_to_play(unit, match.settings.dwell, not self.offers_demo)
        return sheet.centred_on(layout.board.centre)

    @property
    def buttons(self) -> list[Button]:
        """Those that are within reach."""
        panels = self.panel, self.sidebar if self.page in (None, Page.WON) else None, self.lesson
        return [button for panel in panels if panel for button in panel.buttons]

    @property
    def focused(self) -> Button | None:
        if self.focus is None:
            return None
        return next(
            (button for button in self.buttons if button.enabled and button.action == self.focus), None
        )

    def point_at(self, at: Point, sticky_px: float) -> Button | None:
        """The focus stays on a button until the pointer is `sticky_px` outside it."""
        button = self.focused
        if button is None or not button.box.grown(sticky_px).holds(at):
            near = (b for b in self.buttons if b.enabled and b.box.grown(sticky_px / 2).holds(at))
            button = next(near, None)
        self.focus = button.action if button else None
        return button

    def do(self, command: Command, argument: str = "") -> None:
        match = self._match
        self._board.carry = None
        match command:
            case Command.UNDO:
                match.revisit(match.game.undo())
            case Command.REDO:
                match.revisit(match.game.redo())
            case Command.GO_BACK:
                self._counsel.go_back()
            case Command.HINT if not match.game.is_won:
                self._counsel.ask_hint()
            case Command.RESTART:
                self.deal(match.game.restart())
            case Command.PLAY_TYPED:
                self.deal(Game(int(self._typed), match.settings.rules))
            case _:
                self._agenda.sound("button")
                self._do_quietly(command, argument)

    def deal(self, game: Game) -> None:
        self.close_all()
        self._match.deal(game)

    def open(self, page: Page) -> None:
        if page is not self.page:
            self._pages = [*(other for other in self._pages if other is not page), page]
            self._typed, self.focus, self._board.marked = "", None, None

    def close_all(self) -> None:
        self._pages, self.focus = [], None

    def end_lesson(self) -> None:
        self.is_teaching = False
        self._match.configure(lesson_done=True)

    def _do_quietly(self, command: Command, argument: str) -> None:
        """The commands that have no sound of their own."""
        match, settings = self._match, self._match.settings
        match command:
            case Command.OPEN:
                self.open(Page(argument))
            case Command.CLOSE:
                self._pages, self.focus = self._pages[:-1], None
            case Command.NEW_DEAL:
                self._agenda.effects.append(DealWanted(settings.rules, settings.winnable_only))
            case Command.TYPE if not argument:
                self._typed = self._typed[:-1]
            case Command.TYPE if FIRST_DEAL <= int(self._typed + argument) <= LAST_DEAL:
                self._typed += argument
            case Command.SET_DRAW:
                match.configure(draw=int(argument))
            case Command.SET_SCORING:
                match.configure(scoring=Scoring(argument))
            case Command.TOGGLE:
                match.configure(**{argument: not getattr(settings, argument)})
            case Command.START_LESSON:
                self.close_all()
                self.is_teaching, self.is_lesson_aside = True, False
            case Command.SKIP_LESSON:
                self.end_lesson()
            case Command.REQUEST:
                self._pages, self.focus = [page for page in self._pages if page is Page.WON], None
                self._agenda.effects.append(Request(argument))
