"""The table: inputs go in, effects come out, and the view says what to draw.

It has no clock, chance, thread or file of its own, so the same inputs always make the same moves.
"""

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import Move
from gesture_solitaire.pointer import Action, PointerEvent
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.table import aim, captions, lesson, scene
from gesture_solitaire.table.agenda import Agenda
from gesture_solitaire.table.board import Board, Carry
from gesture_solitaire.table.counsel import Counsel
from gesture_solitaire.table.effects import Effect, Request
from gesture_solitaire.table.fans import Spot, landing_box
from gesture_solitaire.table.geometry import Box, Point, Size
from gesture_solitaire.table.inputs import (
    Advised,
    CameraFound,
    Deal,
    Input,
    Key,
    Notice,
    Resize,
    Tallied,
    Tick,
)
from gesture_solitaire.table.keyboard import KEYS, Keyboard
from gesture_solitaire.table.layout import Layout
from gesture_solitaire.table.match import Match, Played
from gesture_solitaire.table.menus import Menus
from gesture_solitaire.table.pointing import Pointing
from gesture_solitaire.table.view import View
from gesture_solitaire.table.widgets import Button, Label, Page, Tone

LAST_CARD_LANDS_S = 0.6


class Table:
    def __init__(self, game: Game, settings: Settings, size: Size, elapsed_s: float = 0.0) -> None:
        self._agenda = Agenda()
        self._match = Match(self._agenda, game, settings, elapsed_s)
        self._board = Board(self._agenda, self._match, size)
        self._counsel = Counsel(self._agenda, self._match)
        self._menus = Menus(self._agenda, self._board, self._counsel)
        self._pointing = Pointing(self._agenda, self._board, self._menus)
        self._keyboard = Keyboard(self._board, self._menus)
        self._known_game = self.game
        self._view: View | None = None

    def handle(self, event: Input) -> list[Effect]:
        if isinstance(event, PointerEvent | Key | Tick):
            self._agenda.advance(event.time_s, self._follow_up)
        match event:
            case PointerEvent():
                self._point(event)
            case Key(name) if name in KEYS:
                self._give_keyboard_control()
                self._keyboard.press(name)
            case Resize(size) if size != self._board.size:
                self._pointing.leave()
                self._board.size = size
            case Advised(advice):
                self._counsel.take(advice)
            case Deal(number):
                self._menus.deal(Game(number, self.settings.rules))
            case Tallied():
                self._menus.tally = event
            case CameraFound(found):
                self._menus.offers_demo = not found
                self._menus.is_teaching = found and (self._menus.is_teaching or not self.settings.lesson_done)
            case Notice(text):
                self._agenda.warn(text)
        self._follow_up()
        effects, self._agenda.effects = self._agenda.effects, []
        if any(isinstance(effect, Request) for effect in effects):
            self._match.stop_clock()
        elif _shows_presence(event) and not self._menus.page:
            self._match.run_clock()
        return effects

    @property
    def next_due_s(self) -> float:
        """When something will happen by itself, and so needs a `Tick`. Infinite if nothing will."""
        return self._agenda.next_due_s

    @property
    def game(self) -> Game:
        return self._match.game

    @property
    def settings(self) -> Settings:
        return self._match.settings

    @property
    def elapsed_s(self) -> float:
        return self._match.elapsed_s

    @property
    def log(self) -> list[Played]:
        """Every move made here, automatic ones too, even if undone. `game.moves` is the line that stands."""
        return self._match.log

    @property
    def layout(self) -> Layout:
        return self._board.layout

    @property
    def pointer(self) -> Point | None:
        return self._pointing.pointer

    @property
    def is_pressed(self) -> bool:
        return self._pointing.is_pressed

    @property
    def marked(self) -> Spot | None:
        """What a fist would take or turn."""
        return None if self._board.carry else self._board.marked

    @property
    def carry(self) -> Carry | None:
        return self._board.carry

    @property
    def buttons(self) -> list[Button]:
        return self._menus.buttons

    def grip_box(self, spot: Spot, by_hand: bool = True) -> Box:
        """Where to point to take those cards. For a hand, that is once their pile has spread."""
        area = aim.strips(self.layout, self.game, spot.place, by_hand)[spot]
        if spot.cards > 1:
            return area
        card = landing_box(self.layout, self.game.position, spot.place, self.game.rules.draw, by_hand)
        return card.reaching(min(card.bottom, area.bottom, self.layout.board.bottom))

    def landing_box(self, move: Move) -> Box:
        """Where to bring `carry.box` to make a legal move."""
        place = aim.landing_place(self.game, move)
        return landing_box(self.layout, self.game.position, place, self.game.rules.draw)

    @property
    def view(self) -> View:
        """The same object until the next input."""
        self._view = self._view or self._compose()
        return self._view

    def _point(self, event: PointerEvent) -> None:
        menus, was_carrying, moves_made = self._menus, self.carry is not None, len(self.log)
        self._pointing.handle(event)
        if self._pointing.by_hand:
            menus.has_seen_hand, menus.is_lesson_aside = True, False
            if menus.is_teaching and was_carrying and len(self.log) > moves_made:
                menus.end_lesson()
                self._agenda.say(lesson.FAREWELL_DWELLING if self.settings.dwell else lesson.FAREWELL)

    def _give_keyboard_control(self) -> None:
        """The keys carry on from the card that the pointer marked."""
        if self._pointing.control.device is not None:
            self._pointing.let_go()
            self._pointing.pointer = self._menus.focus = None
        self._pointing.control.give_to(None, self._agenda.now_s)

    def _follow_up(self) -> None:
        """Bring everything into line with whatever has just happened."""
        self._view = None
        if self.game is not self._known_game:
            self._known_game = self.game
            self._position_changed()
        if self._menus.page:
            self._match.stop_clock()
        self._pointing.aim()

    def _position_changed(self) -> None:
        board = self._board
        board.carry = None
        if spot := board.marked:
            board.marked = Spot(spot.place, min(1, len(self.game.position.movable(spot.place))))
        self._counsel.forget()
        self._menus.is_lesson_aside = not self._pointing.by_hand
        self._agenda.cancel(self._celebrate)
        if self.game.is_won:
            board.marked = None
            last_s = 0 if self.settings.reduced_motion else max(self._match.departures_s.values(), default=0)
            self._agenda.after(last_s + LAST_CARD_LANDS_S, self._celebrate)

    def _celebrate(self) -> None:
        self._pointing.let_go()
        self._menus.close_all()
        self._menus.open(Page.WON)
        self._agenda.sound("win")

    def _compose(self) -> View:
        board, menus, pointing = self._board, self._menus, self._pointing
        teaching = menus.lesson
        hint = None if menus.page else self._counsel.hint
        if teaching and hint is None:
            hint = lesson.lesson_move(board, self._counsel)
        lit = scene.lights(board, hint)
        spread = self.marked.place if self.marked and pointing.by_hand else None
        return View(
            layout=self.layout,
            settings=self.settings,
            deals=self._match.deals,
            slots=scene.slots(board, lit),
            cards=scene.cards(board, lit, spread),
            arrow=scene.arrow(board, hint),
            sidebar=menus.sidebar,
            lesson=teaching,
            page=menus.page,
            panel=menus.panel,
            is_celebrating=menus.is_celebrating,
            caption=self._caption(teaching.box.y if teaching else self.layout.board.bottom),
            marked_button=menus.focused,
            pointer=self.pointer,
            device=pointing.control.device,
            is_pressed=self.is_pressed,
            ring=pointing.ring,
        )

    def _caption(self, floor_px: float) -> Label | None:
        if notice := self._agenda.notice:
            return scene.caption(self._board, notice, Tone.ACCENT, floor_px)
        if self.marked and not self._menus.page:
            return scene.caption(self._board, captions.describe(self.game, self.marked), Tone.PLAIN, floor_px)
        return None


def _shows_presence(event: Input) -> bool:
    return isinstance(event, Key) or (isinstance(event, PointerEvent) and event.action is not Action.CANCEL)
