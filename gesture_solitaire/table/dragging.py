"""What a hand or a mouse does to the cards: mark, drag, send with a quick press, and turn the stock."""

from dataclasses import dataclass
from math import dist

from gesture_solitaire.klondike.assists import best_move
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import FOUNDATIONS, TURN, Place
from gesture_solitaire.klondike.rules import moves_from
from gesture_solitaire.pointer import Trigger
from gesture_solitaire.table.layout import Spot
from gesture_solitaire.table.menus import Menus
from gesture_solitaire.table.selection import Selection
from gesture_solitaire.table.state import GameState
from gesture_solitaire.table.targets import drop_move, landing_place, spot_at
from gesture_solitaire.table.timers import Timers
from gesture_solitaire.widgets.devices import Ring
from gesture_solitaire.widgets.geometry import Box, Point, clamp
from gesture_solitaire.widgets.offer import Area

QUICK_S, QUICK_HAND_WIDTHS = 0.7, 0.5
"""A squeeze that ends sooner and nearer than these sends its card to the best place."""
CLICK_WIDTHS = 0.35
"""A click may drift this far, and take any time."""
FIRST_TURN_S = 1.0
"""Longer than an unhurried squeeze, which should turn the stock just once."""
TURN_S = 0.7
"""Allows 0.15 s to see a card, 0.15 s to react and 0.3 s to open the hand."""
PLAYABLE_TURN_S = 1.6
"""A card that can be played is the one that a player will want to stop at."""
RING_APPEARS_S = 0.3
ECHO_S = 3.0


@dataclass
class DragStart:
    at: Point
    time_s: float
    box: Box
    quick_px: float
    has_travelled: bool = False
    is_lifted: bool = False
    """The click is over, and the card waits for a second one."""


@dataclass(eq=False)
class CardArea(Area):
    _timers: Timers
    _state: GameState
    _selection: Selection
    _menus: Menus
    _start: DragStart | None = None
    _next_turn: Ring | None = None
    """While a press on the stock is kept up."""
    _by_hand: bool = False
    _sent: tuple[Game, Place] | None = None
    """Just after a click has sent a card to its only place. A player may well click on that place next."""

    @property
    def is_dragging(self) -> bool:
        return bool(self._start and self._selection.carry)

    @property
    def has_travelled(self) -> bool:
        return bool(self._start and self._start.has_travelled)

    @property
    def is_lifted(self) -> bool:
        return bool(self._start and self._start.is_lifted and self._selection.carry)

    @property
    def ring(self) -> Ring | None:
        return self._next_turn

    @property
    def dwell_target(self) -> object:
        if carry := self._selection.carry:
            return carry.source, carry.move
        spot = self._selection.marked
        return spot if spot and (spot.cards or spot.place is Place.STOCK) else None

    def hover(self, at: Point | None, by_hand: bool) -> None:
        state, selection, start = self._state, self._selection, self._start
        if at and start and (carry := selection.carry):
            start.has_travelled |= dist(at, start.at) > start.quick_px
            box = start.box.moved(at[0] - start.at[0], at[1] - start.at[1])
            move = drop_move(state.layout, state.game, carry.source, box) if start.has_travelled else None
            selection.carry_to(box, move)
        elif at and not (self._menus.is_open or state.game.is_won):
            selection.mark(spot_at(state.layout, state.game, at, by_hand, selection.marked))
        else:
            selection.mark(None)
        if selection.marked != Spot(Place.STOCK):
            self._stop_turning()

    def press(self, at: Point, by_hand: bool) -> None:
        spot, self._by_hand = self._selection.marked, by_hand
        if panel := self._menus.panel:
            if self._menus.is_modal and not (by_hand or panel.box.holds(at)):
                self._menus.close()
        elif spot and spot.place is Place.STOCK:
            self._turn(FIRST_TURN_S, RING_APPEARS_S)
        elif spot and spot.cards:
            self._take(spot, at)

    def keep_pressing(self) -> None:
        if self._next_turn and self._timers.now_s >= self._next_turn.end_s:
            self._stop_turning()
            self._turn(TURN_S)

    def release(self, at: Point, by_hand: bool) -> bool:
        start, carry = self._start, self._selection.carry
        if not (start and carry):
            return False
        # A real hand may lurch as it closes and come back as it opens.
        is_near = not start.has_travelled or (by_hand and dist(at, start.at) < start.quick_px)
        if is_near and not by_hand and self._state.settings.click_asks:
            return self._click(start, carry.source)
        is_quick = not by_hand or self._timers.now_s - start.time_s <= QUICK_S
        return self._finish(sends=is_near and is_quick)

    def put_down(self, at: Point, by_hand: bool) -> None:
        self._finish(sends=not self.has_travelled)

    def let_go(self) -> None:
        self._start = None
        self._selection.put_back()
        self._stop_turning()

    def _finish(self, sends: bool) -> bool:
        carry = self._selection.carry
        if sends and carry and carry.source.place not in FOUNDATIONS:
            self._selection.send(carry.source)
            return True
        self._selection.put_down()
        return False

    def _click(self, start: DragStart, spot: Spot) -> bool:
        """A card with one place goes there at once. One with a choice waits to be told."""
        game = self._state.game
        moves, sent, self._sent = moves_from(game.position, *spot), self._sent, None
        if sent == (game, spot.place):
            return False
        if len(moves) > 1 or (moves and (spot.place in FOUNDATIONS or not best_move(game.position, *spot))):
            start.is_lifted = True
            return False
        is_sent = self._finish(sends=True)
        if moves:
            self._sent = self._state.game, landing_place(game, moves[0])
            self._timers.after(ECHO_S, self._forget_sent)
        return is_sent

    def _forget_sent(self) -> None:
        self._sent = None

    def _take(self, spot: Spot, at: Point) -> None:
        box = self._selection.take(spot, spread=self._by_hand).box
        if self._by_hand:  # its targets are larger than the cards, so a card may have to come to it
            inside = box.grown(-0.1 * box.width)
            box = box.moved(
                at[0] - clamp(at[0], inside.x, inside.right), at[1] - clamp(at[1], inside.y, inside.bottom)
            )
        quick_widths = QUICK_HAND_WIDTHS if self._by_hand else CLICK_WIDTHS
        self._start = DragStart(at, self._timers.now_s, box, quick_widths * self._state.layout.card_px)

    def _turn(self, pause_s: float, ring_after_s: float = 0.0) -> None:
        """Stops at the end of the stock, since turning the waste over can cost points or a pass."""
        self._selection.attempt(TURN)
        position, now_s, settings = self._state.game.position, self._timers.now_s, self._state.settings
        if position.stock:
            pause_s = PLAYABLE_TURN_S if moves_from(position, Place.WASTE) else pause_s
            if settings.trigger is Trigger.DWELL:  # leaving takes longer than opening a hand does
                pause_s = max(pause_s, FIRST_TURN_S) * max(settings.dwell_s, 1)
            self._next_turn = Ring(now_s + ring_after_s, now_s + pause_s)
            if not self._by_hand:  # a still mouse is silent, but a hand must be seen to be still there
                self._timers.after(pause_s, self.keep_pressing)

    def _stop_turning(self) -> None:
        self._next_turn = None
        self._timers.cancel(self.keep_pressing)
