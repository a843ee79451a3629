"""The first game's lesson: one real move, made in three steps. Any other move may be made instead."""

from dataclasses import dataclass
from enum import IntEnum

from gesture_solitaire.klondike.assists import moves_king_idly
from gesture_solitaire.klondike.moves import FOUNDATIONS, TURN, Move, Place
from gesture_solitaire.klondike.rules import moved_cards
from gesture_solitaire.pointer import CameraView, Trigger
from gesture_solitaire.table.captions import describe_move
from gesture_solitaire.table.effects import Output
from gesture_solitaire.table.hints import Hints
from gesture_solitaire.table.layout import Spot
from gesture_solitaire.table.selection import Selection
from gesture_solitaire.table.state import GameState
from gesture_solitaire.table.wording import TRIGGER_WORDS, VIEW_WORDS
from gesture_solitaire.widgets.sheet import FIGURE, SMALL, Button, Panel, Sheet, Tone

NO_FIST = "No fist? Rest here"


class LessonStep(IntEnum):
    POINT = 1
    GRAB = 2
    DROP = 3


@dataclass(eq=False)
class Lesson:
    _output: Output
    _state: GameState
    _selection: Selection
    _hints: Hints
    _is_running: bool = False
    _is_paused: bool = False
    is_pointing: bool = False
    """Whether a hand has the pointer."""

    @property
    def move(self) -> Move:
        """A card to carry: the winning line's next if it can move now, so that the lesson spoils nothing."""
        game = self._state.game
        planned = [move for move in self._hints.advice.line if move != TURN][:1]
        moves = [m for m in game.legal_moves() if m != TURN and m.source not in FOUNDATIONS]
        useful = [move for move in moves if not moves_king_idly(game.position, move)]
        return next((move for move in planned if move in useful), useful[0] if useful else TURN)

    @property
    def panel(self) -> Panel | None:
        if (
            not self._is_running
            or self._is_paused
            or self._state.game.is_won
            or self._trigger is Trigger.SCAN
        ):
            return None
        unit, area = self._state.layout.card_px, self._state.layout.board
        sheet = Sheet(unit, origin=(area.centre[0] - 3.6 * unit, area.bottom - 1.2 * unit))
        step, words = self._instruction()
        heading = f"Step {step} of {len(LessonStep)}: {step.name.lower()}"
        if self._trigger is Trigger.FIST and not self._state.is_kiosk:
            sheet.buttons(
                sheet.box(3.75, 0.08, 1.9, 0.42), Button(NO_FIST, self._use_resting, takes_rest=True)
            )
        sheet.write(heading, sheet.box(0.25, 0.16, 3.4, 0.28), SMALL, Tone.ACCENT, align=0)
        sheet.write(words, sheet.box(0.25, 0.54, 5.3, 0.38), FIGURE, align=0)
        sheet.buttons(sheet.box(5.75, 0.14, 1.3, 0.76), Button("Skip", self._skip))
        return sheet.panel(sheet.box(0, 0, 7.2, 1.04))

    def start(self) -> None:
        self._is_running, self._is_paused = True, False

    def camera_found(self, found: bool) -> None:
        self._is_running = found and (self._is_running or not self._state.settings.lesson_done)

    def pause(self, is_paused: bool) -> None:
        """It is put away while the player uses the mouse or the keys."""
        self._is_paused = is_paused

    def card_moved_by_hand(self) -> None:
        if self._is_running:
            self._end()
            self._output.say(f"That's it! {TRIGGER_WORDS[self._trigger].farewell}")

    @property
    def _trigger(self) -> Trigger:
        return self._state.settings.trigger

    def _use_resting(self) -> None:
        self._output.sound("button")
        self._state.configure(trigger=Trigger.DWELL)

    def _skip(self) -> None:
        self._output.sound("button")
        self._end()

    def _end(self) -> None:
        self._is_running = False
        self._state.configure(lesson_done=True)

    def _instruction(self) -> tuple[LessonStep, str]:
        game, move, marked = self._state.game, self.move, self._selection.marked
        words = TRIGGER_WORDS[self._trigger]
        grab, drop = words.grab, words.drop
        if self._state.view is CameraView.FACING and not self.is_pointing:
            return LessonStep.POINT, VIEW_WORDS[self._state.view].show
        cards = moved_cards(game.position, move)
        if carry := self._selection.carry:
            if carry.move:
                return LessonStep.DROP, f"Now {drop} to drop it"
            if carry.source == Spot(move.source, len(cards)):
                return LessonStep.DROP, f"Carry it {describe_move(game, move).replace('on the', 'to the')}"
            return LessonStep.DROP, f"Carry it to a lit place, or {drop}"
        if move == TURN:
            if marked == Spot(Place.STOCK) and game.position.waste:
                return (
                    LessonStep.GRAB,
                    f"Good. The {game.position.waste[-1].name} fits nowhere, so turn again",
                )
            if marked == Spot(Place.STOCK):
                return LessonStep.GRAB, f"{grab} to turn the stock"
            return LessonStep.POINT, "Move your open hand to the stock"
        if marked == Spot(move.source, len(cards)):
            return LessonStep.GRAB, f"{grab} to pick it up"
        return LessonStep.POINT, f"Move your open hand to the {cards[0].name}"
