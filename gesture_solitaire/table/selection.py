"""The cards that are marked or being carried, and what any device can do with them."""

from dataclasses import dataclass

from gesture_solitaire.klondike.assists import best_move
from gesture_solitaire.klondike.moves import TURN, Move, Place
from gesture_solitaire.table.captions import describe
from gesture_solitaire.table.effects import Output
from gesture_solitaire.table.layout import Spot, fan
from gesture_solitaire.table.state import GameState
from gesture_solitaire.widgets.geometry import Box


@dataclass(frozen=True)
class Carry:
    """Cards in the air. They stay in the game's position until they land."""

    source: Spot
    box: Box
    """Of the first card."""
    move: Move | None = None
    """What letting go here would play."""


@dataclass(eq=False)
class Selection:
    _output: Output
    _state: GameState
    _marked: Spot | None = None
    _carry: Carry | None = None

    @property
    def marked(self) -> Spot | None:
        return self._marked

    @property
    def carry(self) -> Carry | None:
        return self._carry

    def mark(self, spot: Spot | None) -> None:
        self._marked = spot

    def mark_top(self, place: Place) -> Spot:
        self._marked = Spot(place, min(1, len(self._state.game.position.movable(place))))
        return self._marked

    def position_changed(self) -> None:
        self._carry = None
        if self._state.game.is_won:
            self._marked = None
        elif self._marked:
            self.mark_top(self._marked.place)

    def take(self, spot: Spot, spread: bool = False) -> Carry:
        game = self._state.game
        box = fan(self._state.layout, game.position, spot.place, game.rules.draw, spread)[-spot.cards]
        self._carry = Carry(spot, box)
        self._output.sound("pick")
        return self._carry

    def carry_to(self, box: Box, move: Move | None) -> None:
        if self._carry:
            self._carry = Carry(self._carry.source, box, move)

    def put_back(self) -> None:
        if self._carry:
            self._carry = None
            self._output.sound("undo")

    def put_down(self) -> None:
        """Land the carried cards where they are, or else put them back."""
        if self._carry and self._carry.move:
            self.attempt(self._carry.move)
        self.put_back()

    def send(self, spot: Spot) -> None:
        """Move cards to their best place."""
        position = self._state.game.position
        if move := best_move(position, *spot):
            self.attempt(move)
        else:
            self._refuse(f"The {position.movable(spot.place)[-spot.cards].name} has nowhere to go")

    def attempt(self, move: Move) -> None:
        game = self._state.game
        if game.rules.is_legal(game.position, move):
            self._carry = None
            self._state.play(move)
        else:
            self._refuse(describe(game, Spot(move.source)) if move == TURN else "It cannot go there")

    def _refuse(self, reason: str) -> None:
        self._carry = None
        self._output.sound("refuse")
        self._output.say(reason)
