"""Keeping a press going: on a button that would lose a game, or on the stock to go on turning it."""

from gesture_solitaire.klondike.moves import TURN, Place
from gesture_solitaire.klondike.rules import moves_from
from gesture_solitaire.table.agenda import Agenda
from gesture_solitaire.table.board import Board
from gesture_solitaire.table.fans import Spot
from gesture_solitaire.table.menus import Menus
from gesture_solitaire.table.view import Ring
from gesture_solitaire.table.widgets import Button

BUTTON_S = 1.2
FIRST_TURN_S = 1.0
"""Longer than an unhurried squeeze, which should turn the stock just once."""
TURN_S = 0.7
"""Allows 0.15 s to see a card, 0.15 s to react and 0.3 s to open the hand."""
PLAYABLE_TURN_S = 1.6
"""A card that can be played is the one that a player will want to stop at."""
RING_APPEARS_S = 0.3


class Hold:
    def __init__(self, agenda: Agenda, board: Board, menus: Menus) -> None:
        self.target: Button | Spot | None = None
        self.ring: Ring | None = None
        self._agenda = agenda
        self._board = board
        self._menus = menus
        self._by_hand = False

    def press_button(self, button: Button) -> None:
        self._by_hand = True
        self._wait(button, BUTTON_S)

    def press_stock(self, by_hand: bool) -> None:
        self._by_hand = by_hand
        self._turn(FIRST_TURN_S, RING_APPEARS_S)

    def go_on(self) -> None:
        """The press is known to be still there. A hand must be seen for that, so a lost one does nothing."""
        if self.ring and self._agenda.now_s >= self.ring.end_s:
            target = self.target
            self.stop()
            if isinstance(target, Button):
                self._menus.do(*target.action)
            else:
                self._turn(TURN_S)

    def stop(self) -> None:
        self.target = self.ring = None
        self._agenda.cancel(self.go_on)

    def _turn(self, pause_s: float, ring_after_s: float = 0.0) -> None:
        """Stops at the end of the stock, since turning the waste over can cost points or a pass."""
        self._board.attempt(TURN)
        position = self._board.match.game.position
        if position.stock:
            pause_s = PLAYABLE_TURN_S if moves_from(position, Place.WASTE) else pause_s
            self._wait(Spot(Place.STOCK), pause_s, ring_after_s)

    def _wait(self, target: Button | Spot, length_s: float, ring_after_s: float = 0.0) -> None:
        now_s = self._agenda.now_s
        self.target, self.ring = target, Ring(now_s + ring_after_s, now_s + length_s)
        if not self._by_hand:
            self._agenda.after(length_s, self.go_on)
