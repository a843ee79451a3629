"""Pointer events, from a hand or a mouse, become things done to the cards and the buttons."""

from dataclasses import dataclass
from math import dist, inf

from gesture_solitaire.klondike.moves import FOUNDATIONS, Place
from gesture_solitaire.klondike.rules import moves_from
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.table.agenda import Agenda
from gesture_solitaire.table.aim import STICKY_WIDTHS, drop_move, spot_at
from gesture_solitaire.table.board import Board, Carry
from gesture_solitaire.table.control import Control
from gesture_solitaire.table.dwell import DWELL_S, Dwell
from gesture_solitaire.table.fans import Spot
from gesture_solitaire.table.geometry import Box, Point, clamp
from gesture_solitaire.table.menus import Menus
from gesture_solitaire.table.view import Ring
from gesture_solitaire.table.widgets import Button

QUICK_S = 0.7
QUICK_WIDTHS = {Device.HAND: 0.4, Device.MOUSE: 0.15}
"""A press that ends sooner and nearer than these sends its card to the best place."""
DOUBLE_CLICK_S = 0.35
"""The second half of a double click is ignored, or it would send the card underneath too."""
HOLD_S = 1.2
FIRST_TURN_S = 1.0
"""Longer than an unhurried squeeze, which should turn the stock just once."""
TURN_S, PLAYABLE_TURN_S = 0.7, 1.6
"""Allows 0.15 s to see a card, 0.15 s to react and 0.3 s to open the hand. A playable card waits longer."""
RING_APPEARS_S = 0.25


@dataclass
class Grip:
    """How the carried cards were taken."""

    at: Point
    time_s: float
    box: Box
    has_travelled: bool = False


class Pointing:
    def __init__(self, agenda: Agenda, board: Board, menus: Menus) -> None:
        self.control = Control()
        self.pointer: Point | None = None
        self.is_pressed = False
        self._agenda = agenda
        self._board = board
        self._menus = menus
        self._dwell = Dwell(agenda, self._dwelt)
        self._grip: Grip | None = None
        self._holding: Button | Spot | None = None
        self._hold_ring: Ring | None = None
        self._clicked: tuple[Place, float] | None = None

    @property
    def by_hand(self) -> bool:
        return self.control.device is Device.HAND

    @property
    def ring(self) -> Ring | None:
        due_s = self._dwell.due_s
        return self._hold_ring or (Ring(due_s - DWELL_S + RING_APPEARS_S, due_s) if due_s < inf else None)

    def handle(self, event: PointerEvent) -> None:
        (width, height), now_s = self._board.size, self._agenda.now_s
        at = clamp(event.position[0] * width, 0, width - 1), clamp(event.position[1] * height, 0, height - 1)
        busy = self._grip is not None or self._holding is not None
        if not self.control.admits(event.device, event.action, self._in_widths(at), now_s, busy):
            return
        if event.device is not self.control.device:
            self.leave()
        self.control.give_to(event.device, now_s)
        if event.action is Action.CANCEL:
            if self._grip:
                self._agenda.sound("undo")
            self.leave()
            return
        self.pointer = at
        self.aim()
        if self.by_hand and self._board.match.settings.dwell:
            self._dwell.watch(self._in_widths(at), self._dwell_target())
        elif event.action is Action.PRESS:
            self._press(at)
        elif event.action is Action.RELEASE:
            self._release()

    def aim(self) -> None:
        """Work out what the pointer is on. Needed whenever it moves, or the table changes under it."""
        board, at = self._board, self.pointer
        if board.carry is None:
            self._grip = None
        if at is None:
            return
        if self._grip and board.carry:
            self._drag(self._grip, board.carry, at)
            return
        button = self._menus.point_at(at, STICKY_WIDTHS * board.layout.card_px * self.by_hand)
        covered = button is not None or self._menus.page is not None
        board.marked = (
            None if covered else spot_at(board.layout, board.match.game, at, self.by_hand, board.marked)
        )
        if self._holding not in (button, board.marked):
            self._stop_holding()

    def let_go(self) -> None:
        """Whatever is held goes back, and nothing is played."""
        self._board.carry = self._grip = None
        self.is_pressed = False
        self._stop_holding()
        self._dwell.stop()

    def leave(self) -> None:
        self.let_go()
        self.pointer = self._board.marked = self._menus.focus = None

    def _drag(self, grip: Grip, carry: Carry, at: Point) -> None:
        board = self._board
        quick_widths = QUICK_WIDTHS[self.control.device or Device.MOUSE]
        grip.has_travelled |= dist(at, grip.at) > quick_widths * board.layout.card_px
        box = grip.box.moved(at[0] - grip.at[0], at[1] - grip.at[1])
        move = drop_move(board.layout, board.match.game, carry.source, box) if grip.has_travelled else None
        board.carry = Carry(carry.source, box, move)

    def _press(self, at: Point) -> None:
        if self._grip:
            return
        self.is_pressed = True
        spot, button = self._board.marked, self._menus.focused
        if button and button.needs_hold and self.by_hand:
            self._hold(button, HOLD_S, 0.0)
        elif button:
            self._menus.do(*button.action)
        elif spot and spot.place is Place.STOCK:
            self._turn(FIRST_TURN_S)
        elif spot and spot.cards and not self._is_double_click(spot):
            box = self._board.take(spot, spread=self.by_hand).box
            # Targets are larger than cards, so the card may have to come to the pointer.
            inside = box.grown(-0.1 * box.width)
            dx, dy = at[0] - clamp(at[0], inside.x, inside.right), max(0, at[1] - inside.bottom)
            self._grip = Grip(at, self._agenda.now_s, box.moved(dx, dy))

    def _release(self) -> None:
        grip, carry, now_s = self._grip, self._board.carry, self._agenda.now_s
        if isinstance(self._holding, Button):
            self._agenda.say("Keep your fist closed until the ring is full")
        if grip and carry:
            is_quick = not grip.has_travelled and now_s - grip.time_s <= QUICK_S
            if is_quick and carry.source.place not in FOUNDATIONS:
                self._board.send(carry.source)
                self._clicked = carry.source.place, now_s
            else:
                self._board.put_down()
        self.let_go()

    def _is_double_click(self, spot: Spot) -> bool:
        place, time_s = self._clicked or (None, -inf)
        return not self.by_hand and place is spot.place and self._agenda.now_s - time_s < DOUBLE_CLICK_S

    def _turn(self, least_s: float) -> None:
        """Go on turning while the stock is held, but never turn the waste over unasked."""
        self._board.turn()
        position = self._board.match.game.position
        if position.stock:
            pause_s = PLAYABLE_TURN_S if moves_from(position, Place.WASTE) else least_s
            self._hold(Spot(Place.STOCK), pause_s, RING_APPEARS_S if least_s == FIRST_TURN_S else 0.0)

    def _hold(self, target: Button | Spot, hold_s: float, ring_after_s: float) -> None:
        self._holding = target
        self._hold_ring = Ring(self._agenda.now_s + ring_after_s, self._agenda.now_s + hold_s)
        self._agenda.after(hold_s, self._held)
        self._dwell.stop()

    def _held(self) -> None:
        target = self._holding
        self._stop_holding()
        if isinstance(target, Button):
            self._menus.do(*target.action)
        else:
            self._turn(TURN_S)

    def _stop_holding(self) -> None:
        self._holding = self._hold_ring = None
        self._agenda.cancel(self._held)

    def _dwell_target(self) -> object:
        spot, carry = self._board.marked, self._board.carry
        if self._holding:
            return None
        if carry:
            return carry.source, carry.move
        return self._menus.focus or (spot if spot and (spot.cards or spot.place is Place.STOCK) else None)

    def _dwelt(self) -> None:
        if self._grip:
            self._release()
        elif self.pointer:
            self._press(self.pointer)
            self.is_pressed = self._grip is not None

    def _in_widths(self, at: Point) -> Point:
        unit = self._board.layout.card_px
        return at[0] / unit, at[1] / unit
