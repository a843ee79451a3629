"""The solver's advice as the player sees it: a verdict that does not flicker, and hints."""

from gesture_solitaire.klondike.advice import Advice, hint
from gesture_solitaire.klondike.moves import TURN, Move
from gesture_solitaire.klondike.rules import moved_cards
from gesture_solitaire.klondike.solver.search import Verdict
from gesture_solitaire.table.captions import describe_move
from gesture_solitaire.table.effects import Output
from gesture_solitaire.table.state import GameState
from gesture_solitaire.table.timers import Timers

VERDICT_LINGERS_S = 0.5
"""Most answers come sooner than this after a move, and are the same as before it."""
HINT_WAITS_S = 2.0
"""For a search that is under way, since its hint will be better."""


class Hints:
    def __init__(self, timers: Timers, output: Output, state: GameState) -> None:
        self.advice = Advice()
        self.verdict = Verdict.UNKNOWN
        self.hint: Move | None = None
        self._timers = timers
        self._output = output
        self._state = state
        self._lingering = False
        self._hint_wanted = False

    def forget(self) -> None:
        """The position has changed."""
        self.advice, self.hint, self._hint_wanted, self._lingering = Advice(), None, False, True
        self._timers.cancel(self._give_hint)
        self._timers.after(VERDICT_LINGERS_S, self._show_verdict)

    def update(self, advice: Advice) -> None:
        self.advice = advice
        if advice.verdict is not Verdict.UNKNOWN or not self._lingering:
            self._show_verdict()
        if self._hint_wanted and not self._is_searching:
            self._give_hint()

    def ask(self) -> None:
        if self._state.game.is_won:
            return
        if not self._is_searching:
            self._give_hint()
        elif not self._hint_wanted:
            self._hint_wanted = True
            self._output.say("Looking for a way to win…")
            self._timers.after(HINT_WAITS_S, self._give_hint)

    def go_back(self) -> None:
        game, count = self._state.game, self.advice.last_winnable
        earlier = game if count is None else game.back_to(count)
        self._state.revisit(earlier)
        if undone := len(game.steps) - len(earlier.steps):
            self._state.mark_helped()
            self._output.say(f"Went back {undone} move{'s' * (undone > 1)}. It can be won from here.")

    @property
    def _is_searching(self) -> bool:
        return self.advice.thinking and self.advice.verdict is Verdict.UNKNOWN

    def _show_verdict(self) -> None:
        self.verdict, self._lingering = self.advice.verdict, False
        self._timers.cancel(self._show_verdict)

    def _give_hint(self) -> None:
        game = self._state.game
        self._hint_wanted = False
        self._timers.cancel(self._give_hint)
        self.hint = hint(game, self.advice)
        self._output.sound("hint" if self.hint else "refuse")
        if self.hint:
            self._state.mark_helped()
        if self.hint == TURN:
            self._output.say("Turn the stock" if game.position.stock else "Turn the waste over")
        elif self.hint:
            card = moved_cards(game.position, self.hint)[0]
            self._output.say(f"The {card.name} goes {describe_move(game, self.hint)}")
        elif self.advice.verdict is Verdict.UNWINNABLE:
            self._output.say("This position cannot be won. Undo, or start a new game.")
        else:
            self._output.say("No hint here, though there may still be a way to win.")
