"""What can be done with the cards, whichever device does it: mark, take, put down and send."""

from dataclasses import dataclass

from gesture_solitaire.klondike.assists import best_move
from gesture_solitaire.klondike.moves import TURN, Move
from gesture_solitaire.table.agenda import Agenda
from gesture_solitaire.table.captions import describe
from gesture_solitaire.table.fans import Spot, fan
from gesture_solitaire.table.geometry import Box, Size
from gesture_solitaire.table.layout import Layout, lay_out
from gesture_solitaire.table.match import Match


@dataclass(frozen=True)
class Carry:
    """Cards off the table. They stay in the game's position until they land."""

    source: Spot
    box: Box
    """Of the first card."""
    move: Move | None = None
    """What letting go here would play."""


class Board:
    def __init__(self, agenda: Agenda, match: Match, size: Size) -> None:
        self.match = match
        self.size = size
        self.marked: Spot | None = None
        self.carry: Carry | None = None
        self._agenda = agenda

    @property
    def layout(self) -> Layout:
        return lay_out(self.size, self.match.settings.left_handed)

    def take(self, spot: Spot, spread: bool = False) -> Carry:
        game = self.match.game
        box = fan(self.layout, game.position, spot.place, game.rules.draw, spread)[-spot.cards]
        self.carry = Carry(spot, box)
        self._agenda.sound("pick")
        return self.carry

    def put_down(self) -> None:
        """Land the carried cards where they are, or else send them back."""
        if carry := self.carry:
            self.carry = None
            if carry.move:
                self.match.play(carry.move)
            else:
                self._agenda.sound("undo")

    def send(self, spot: Spot) -> None:
        """Move cards to their best place."""
        self.carry = None
        position = self.match.game.position
        if move := best_move(position, *spot):
            self.match.play(move)
        else:
            self._agenda.sound("refuse")
            self._agenda.say(f"The {position.movable(spot.place)[-spot.cards].name} has nowhere to go")

    def attempt(self, move: Move) -> None:
        self.carry = None
        game = self.match.game
        if game.rules.is_legal(game.position, move):
            self.match.play(move)
        else:
            self._agenda.sound("refuse")
            self._agenda.say(describe(game, Spot(move.source)) if move == TURN else "It cannot go there")
