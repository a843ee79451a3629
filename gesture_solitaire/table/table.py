"""The card table: inputs go in, effects come out, and the view says what to draw.

It has no clock, chance, thread or file of its own, so the same inputs always make the same moves.
Each of its parts owns some of the state, and the others change that only through its methods.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import Move
from gesture_solitaire.pointer import Action, CameraView, Device, PointerEvent, Trigger
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.table import captions, inputs, pages, targets
from gesture_solitaire.table.dragging import CardArea
from gesture_solitaire.table.effects import Effect, Output, Request
from gesture_solitaire.table.exercise import Exercise
from gesture_solitaire.table.hints import Hints
from gesture_solitaire.table.keyboard import Keyboard
from gesture_solitaire.table.layout import Layout, Spot, landing_box
from gesture_solitaire.table.lesson import NO_FIST, Lesson
from gesture_solitaire.table.menus import Menus
from gesture_solitaire.table.scanning import name_move, scanned_moves
from gesture_solitaire.table.selection import Carry, Selection
from gesture_solitaire.table.sidebar import THINK, sidebar
from gesture_solitaire.table.state import GameState, Played
from gesture_solitaire.table.timers import Timers
from gesture_solitaire.table.view import (
    View,
    caption_label,
    card_views,
    hint_arrow,
    lights,
    slot_views,
    stock_label,
)
from gesture_solitaire.widgets.controller import Controller
from gesture_solitaire.widgets.geometry import Box, Size
from gesture_solitaire.widgets.offer import Cursor, Targets
from gesture_solitaire.widgets.sheet import Button, Label, Tone

LAST_CARD_LANDS_S = 0.6
EXERCISE_SAVED_EVERY_S = 30.0
EDITION = 2
NEW_IN_EDITION_2 = ("Daily deal", "Pause", "Difficulty", "Reset", "More", "p", THINK, NO_FIST)
"""Buttons and keys that an older recording plays without, or its clicks and arrow keys would land on them."""


class Table:
    def __init__(
        self,
        game: Game,
        settings: Settings,
        size: Size,
        elapsed_s: float = 0.0,
        is_kiosk: bool = False,
        edition: int = EDITION,
    ) -> None:
        self._timers = timers = Timers()
        self._output = output = Output(timers)
        self._state = state = GameState(timers, output, game, settings, size, elapsed_s, is_kiosk)
        self._selection = selection = Selection(output, state)
        self._hints = hints = Hints(timers, output, state)
        self._lesson = Lesson(output, state, selection, hints)
        self._menus = menus = Menus(output, state, selection, self._lesson)
        self._area = CardArea(timers, state, selection, menus)
        self._controller = Controller(self._area)
        self._keyboard = Keyboard(state, selection, hints, menus, self._controller)
        self._lacks = NEW_IN_EDITION_2 if edition < 2 else ()
        self.exercise = Exercise()
        self._is_minimised = False
        self._known_game, self._known_deals = self.game, state.deals
        self._view: View | None = None
        self._follow_up()

    def handle(self, event: inputs.Input) -> list[Effect]:
        if isinstance(event, PointerEvent | inputs.Key | inputs.Tick | inputs.Shown | inputs.Minimised):
            self._timers.advance(event.time_s, self._follow_up)
        before = self.game, self.carry, self._menus.is_open
        match event:
            case PointerEvent() if not self._is_minimised:
                self._point(event)
            case inputs.Key(name) if name not in self._lacks:
                self._press_key(name)
            case inputs.Resize(size):
                self._state.resize(size)
            case inputs.Advised(advice):
                self._hints.update(advice)
            case inputs.Deal(number, difficulty):
                self._menus.deal(Game(number, self.settings.rules, difficulty=difficulty))
            case inputs.Minimised(is_minimised):
                self._minimise(is_minimised)
            case inputs.Tallied() | inputs.History():
                self._menus.update(event)
            case inputs.CameraFound(found):
                self._menus.update(event)
                self._lesson.camera_found(found)
            case inputs.Notice(text, lasting=True):
                self._output.lasting_warning = text
            case inputs.Notice(text):
                self._output.warn(text)
            case inputs.Configured(settings):
                self._state.settings = settings
            case inputs.Shown(by_hand):
                self._controller.enter(by_hand, self._timers.now_s)
        self._follow_up()
        self._report_exercise()
        effects = self._output.take_effects()
        if any(isinstance(effect, Request) for effect in effects):
            self._state.clock.stop()
        elif _shows_presence(event) and self._state.is_under_way and not self._menus.is_open:
            # A window that opens under the mouse, or a hand that lies in view, is not yet play.
            has_acted = before != (self.game, self.carry, self._menus.is_open)
            if has_acted or self._state.clock.is_running:
                self._state.clock.run()
        return effects

    def see_view(self, view: CameraView) -> None:
        """The lesson and the help speak of it."""
        if view is not self._state.view:
            self._state.view = view
            self._follow_up()

    @property
    def next_due_s(self) -> float:
        """When something will happen by itself, and so needs a `Tick`. Infinite if nothing will."""
        return self._timers.next_due_s

    @property
    def game(self) -> Game:
        return self._state.game

    @property
    def settings(self) -> Settings:
        return self._state.settings

    @property
    def elapsed_s(self) -> float:
        return self._state.clock.elapsed_s

    @property
    def log(self) -> list[Played]:
        """Every move made here, automatic ones too, even if undone. `game.moves` is the line that stands."""
        return self._state.log

    @property
    def layout(self) -> Layout:
        return self._state.layout

    @property
    def cursor(self) -> Cursor:
        return self._controller.cursor

    @property
    def marked(self) -> Spot | None:
        """What a fist would take or turn."""
        return None if self.carry else self._selection.marked

    @property
    def carry(self) -> Carry | None:
        return self._selection.carry

    @property
    def buttons(self) -> list[Button]:
        """Those that are within reach."""
        panels = self._panel, None if self._menus.is_modal else self._sidebar, self._lesson_panel
        buttons = (button for panel in panels if panel for button in panel.buttons)
        return [button for button in buttons if button.name.partition(":")[0] not in self._lacks]

    def grip_box(self, spot: Spot, by_hand: bool = True) -> Box:
        """Where to point to take those cards. For a hand, that is once their pile has spread."""
        area = targets.strips(self.layout, self.game, spot.place, by_hand)[spot]
        if spot.cards > 1:
            return area
        card = landing_box(self.layout, self.game.position, spot.place, self.game.rules.draw, by_hand)
        return card.reaching(min(card.bottom, area.bottom, self.layout.board.bottom))

    def landing_box(self, move: Move) -> Box:
        """Where to bring `carry.box` to make a legal move."""
        place = targets.landing_place(self.game, move)
        return landing_box(self.layout, self.game.position, place, self.game.rules.draw)

    @property
    def view(self) -> View:
        """The same object until the next input."""
        self._view = self._view or self._compose()
        return self._view

    def _point(self, event: PointerEvent) -> None:
        is_squeeze = event.action is Action.PRESS and self.settings.trigger is Trigger.SCAN
        with self._noting_hand_play():
            self._controller.point(event, self._timers.now_s)
        if event.device is Device.HAND and (self._controller.by_hand or is_squeeze):
            self.exercise.see_hand(self._timers.now_s, is_squeeze)

    def _press_key(self, name: str) -> None:
        with self._noting_hand_play():
            is_switch = self._controller.press_switch(name, self._timers.now_s)
        if not is_switch:
            self._keyboard.press(name, self._timers.now_s)

    @contextmanager
    def _noting_hand_play(self) -> Iterator[None]:
        """For the exercise figures and the lesson."""
        was_carrying, was_pressed, moves_made = self.carry is not None, self.cursor.is_pressed, len(self.log)
        yield
        if self._controller.by_hand:
            has_moved = len(self.log) > moves_made
            if not was_pressed and (self.cursor.is_pressed or has_moved):  # a rest on the stock holds nothing
                self.exercise.see_hand(self._timers.now_s, True)
            self._lesson.pause(False)
            if was_carrying and has_moved:
                self._lesson.card_moved_by_hand()

    def _minimise(self, is_minimised: bool) -> None:
        self._is_minimised = is_minimised
        self._controller.let_go()
        if is_minimised and self._state.is_under_way and not self._menus.is_open:
            self._menus.open(pages.paused)

    def _report_exercise(self) -> None:
        counted = self.exercise.counted
        if counted.seconds >= EXERCISE_SAVED_EVERY_S or (counted.grabs and self._menus.is_open):
            self._output.emit(self.exercise.take())

    def _follow_up(self) -> None:
        """Bring every part into line with whatever has just happened."""
        self._view = None
        before, self._known_game = self._known_game, self.game
        if self.game.steps is not before.steps or self._state.deals != self._known_deals:
            self._known_deals = self._state.deals
            self._position_changed()
        if self._menus.is_open:
            self._state.clock.stop()
        self._panel, self._sidebar = (
            self._menus.panel,
            sidebar(self._state, self._hints, self._menus, THINK not in self._lacks),
        )
        self._lesson.is_pointing = self._controller.by_hand and self.cursor.at is not None
        self._lesson_panel = None if self._panel else self._lesson.panel
        page = self._panel.title if self._panel else ""
        state, controller = self._state, self._controller
        useful, rare = self._scanned_moves()
        targets = Targets(
            state.size,
            self.layout.card_px,
            self.buttons,
            page,
            self.settings.pressing,
            moves=useful,
            rare_moves=rare,
            is_resting_paused=state.is_resting_paused and not self._menus.is_open,
        )
        controller.offer(targets, self._timers.now_s)
        self._timers.at(controller.next_due_s, self._tick_controller)

    def _tick_controller(self) -> None:
        self._controller.tick(self._timers.now_s)

    def _scanned_moves(self) -> list[list[Button]]:
        game = self.game
        if self.settings.trigger is not Trigger.SCAN or self._panel or game.is_won:
            return [[], []]
        return [
            [
                Button(name_move(game, move), partial(self._selection.attempt, move), id=str(move))
                for move in moves
            ]
            for moves in scanned_moves(game)
        ]

    @property
    def _lit_move(self) -> Move | None:
        lit = self.cursor.lit
        return (
            next((move for move in self.game.legal_moves() if str(move) == lit.name), None) if lit else None
        )

    def _position_changed(self) -> None:
        self._selection.position_changed()
        self._hints.forget()
        self._lesson.pause(not self._controller.by_hand)
        self._timers.cancel(self._celebrate)
        if self.game.is_won:
            last_s = 0 if self.settings.reduced_motion else max(self._state.departures_s.values(), default=0)
            self._timers.after(last_s + LAST_CARD_LANDS_S, self._celebrate)

    def _celebrate(self) -> None:
        self._controller.let_go()
        self._menus.celebrate(pages.won)

    def _compose(self) -> View:
        state, selection = self._state, self._selection
        lesson = self._lesson_panel and self._lesson.panel  # its words follow what is now marked
        hint = (
            None
            if self._panel
            else self._lit_move or self._hints.hint or (self._lesson.move if lesson else None)
        )
        lit = lights(state, selection, hint)
        spread = self.marked.place if self.marked and self._controller.by_hand else None
        is_hidden = self._menus.is_showing(pages.paused)
        cards = card_views(state, selection, lit, spread)
        return View(
            layout=self.layout,
            settings=self.settings,
            deals=state.deals,
            slots=slot_views(state, lit),
            cards=tuple(card._replace(face_up=False) for card in cards) if is_hidden else cards,
            arrow=hint_arrow(state, selection, hint),
            sidebar=self._sidebar,
            lesson=lesson,
            panel=self._panel,
            is_modal=self._menus.is_modal,
            is_celebrating=self._menus.is_celebrating,
            stock_count=stock_label(state),
            wants_camera=self._menus.has_camera or not self.game.can_undo,
            caption=self._caption(lesson.box.y if lesson else self.layout.board.bottom),
            cursor=self.cursor,
        )

    def _caption(self, floor_px: float) -> Label | None:
        if notice := self._output.notice:
            return caption_label(self._state, self._selection, notice, Tone.ACCENT, floor_px)
        if words := self._prompt():
            return caption_label(self._state, self._selection, words, Tone.PLAIN, floor_px)
        if self.marked and not self._panel:
            words = captions.describe(self.game, self.marked, self.settings.move_captions)
            return caption_label(self._state, self._selection, words, Tone.PLAIN, floor_px)
        return None

    def _prompt(self) -> str:
        """What the trigger in use will do next, where that is not plain."""
        cursor, carry, dwells = self.cursor, self.carry, self.settings.trigger is Trigger.DWELL
        if self._panel:
            return ""
        if cursor.lit:
            return captions.joined(cursor.lit.label, "press Space or squeeze")
        if dwells and self._state.is_resting_paused:
            return "Think as long as you like. Rest on Play on to go on."
        if self._area.is_lifted:
            return "Click a lit place, or the card again for its best one"
        if dwells and carry and not self._area.has_travelled:
            return "Carry it to a lit place, or stay to send it to its best one"
        return ""


def _shows_presence(event: inputs.Input) -> bool:
    is_pointing = isinstance(event, PointerEvent) and event.action is not Action.CANCEL
    return is_pointing or isinstance(event, inputs.Key)
