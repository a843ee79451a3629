"""The game being played, its clock and the settings. Every change to them goes through here."""

from dataclasses import replace
from math import floor
from typing import Any, NamedTuple

from gesture_solitaire.klondike.cards import Card
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import TURN, Move, Place
from gesture_solitaire.klondike.rules import moved_cards, turns_card_up
from gesture_solitaire.pointer import CameraView
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.table.effects import GameChanged, Output, SettingsChanged
from gesture_solitaire.table.layout import Layout, lay_out
from gesture_solitaire.table.timers import Timers
from gesture_solitaire.widgets.geometry import Size

FIRST_DEPARTURE_S, DEPARTURE_GAP_S, LONGEST_PROCESSION_S = 0.3, 0.16, 2.6
"""Automatic moves are made at once, but shown one after another."""
DEALING_S = 0.8
AWAY_S = 300.0
"""After this long without input the player has left, and the clock stops."""


class Played(NamedTuple):
    move: Move
    automatic: bool
    time_s: float


class GameClock:
    def __init__(self, timers: Timers, elapsed_s: float = 0.0) -> None:
        self._timers = timers
        self._elapsed_s = elapsed_s
        self._running_since_s: float | None = None

    @property
    def elapsed_s(self) -> float:
        since_s = self._running_since_s
        return self._elapsed_s + (0.0 if since_s is None else self._timers.now_s - since_s)

    @property
    def is_running(self) -> bool:
        return self._running_since_s is not None

    def run(self) -> None:
        """Call it whenever the player shows that they are there."""
        self._timers.after(AWAY_S, self.stop)
        if self._running_since_s is None:
            self._running_since_s = self._timers.now_s
            self._next_second()

    def stop(self) -> None:
        self._elapsed_s, self._running_since_s = self.elapsed_s, None
        self._timers.cancel(self._next_second)
        self._timers.cancel(self.stop)

    def _next_second(self) -> None:
        """An empty timer, which wakes the screen to show the new time."""
        self._timers.after(floor(self.elapsed_s) + 1.001 - self.elapsed_s, self._next_second)


class GameState:
    def __init__(
        self,
        timers: Timers,
        output: Output,
        game: Game,
        settings: Settings,
        size: Size,
        elapsed_s: float,
        is_kiosk: bool,
    ) -> None:
        self.game = game
        self.settings = settings
        self.size = size
        self.view = CameraView.DOWN
        """Of the camera, for the texts that speak of it."""
        self.is_resting_paused = False
        self.is_kiosk = is_kiosk
        """Visitors can play, and do nothing else."""
        self.clock = GameClock(timers, elapsed_s)
        self.log: list[Played] = []
        self.deals = 0
        """How many times the cards have been dealt again."""
        self.departures_s: dict[Card, float] = {}
        """How long after the last change each automatically moved card is seen to leave."""
        self._timers = timers
        self._output = output
        if not game.steps and not game.undone:
            self._advance(game, 0, DEALING_S)

    @property
    def layout(self) -> Layout:
        return lay_out(self.size, self.settings.left_handed, self.is_kiosk)

    @property
    def is_under_way(self) -> bool:
        """Whether there is a game to lose."""
        return not self.game.is_won and (self.game.can_undo or self.game.can_redo)

    @property
    def counted(self) -> Game:
        """Cards that go home by themselves on the deal count only once the player has made a move."""
        return self.game if self.game.can_undo else self.game.restart()

    def play(self, move: Move) -> None:
        self._output.sound("turn" if move == TURN else "home" if move.target is Place.HOME else "drop")
        if turns_card_up(self.game.position, move):
            self._output.sound("flip", 0.1)
        self._advance(self.game.play(move), len(self.game.steps))

    def undo(self) -> None:
        self.revisit(self.game.undo())

    def redo(self) -> None:
        self.revisit(self.game.redo())

    def revisit(self, game: Game) -> None:
        """Go to another point in the history, by undo, redo or going back."""
        if len(game.steps) == len(self.game.steps) or self.game.is_won:
            self._output.sound("refuse")
            return
        self._output.sound("undo")
        self.departures_s = {}
        self._change(game)

    def mark_helped(self) -> None:
        if not self.game.helped:
            self.game = replace(self.game, helped=True)
            self._output.emit(GameChanged(self.game, self.clock.elapsed_s))

    def deal(self, game: Game) -> None:
        if self.game.helped and game.is_same_deal(self.game):
            game = replace(game, helped=True)
        self.clock.stop()
        self.clock = GameClock(self._timers)
        self.deals += 1
        self._output.sound("deal")
        self._advance(game, 0, DEALING_S)

    def configure(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self._output.emit(SettingsChanged(changes))

    def pause_resting(self, is_paused: bool) -> None:
        self._output.sound("button")
        self.is_resting_paused = is_paused

    def resize(self, size: Size) -> None:
        self.size = size

    def _advance(self, game: Game, known: int, wait_s: float = 0.0) -> None:
        """Add the automatic moves, and log every step after the first `known`."""
        game = game.settle(self.settings.auto_home)
        leaving: list[Card] = []
        for count, step in enumerate(game.steps[known:], known):
            self.log.append(Played(step.move, step.automatic, self._timers.now_s))
            if step.automatic:
                leaving += moved_cards(game.position_after(count), step.move)
        gap_s = min(DEPARTURE_GAP_S, LONGEST_PROCESSION_S / max(1, len(leaving)))
        self.departures_s = {card: wait_s + FIRST_DEPARTURE_S + gap_s * n for n, card in enumerate(leaving)}
        for delay_s in list(self.departures_s.values())[:: round(DEPARTURE_GAP_S / gap_s)]:
            self._output.sound("home", delay_s)
        self._change(game)

    def _change(self, game: Game) -> None:
        self.game = game
        self._output.clear_remark()
        if game.is_won:
            self.clock.stop()
        self._output.emit(GameChanged(game, self.clock.elapsed_s))
