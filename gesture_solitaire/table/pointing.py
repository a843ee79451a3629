"""Pointer events, from a hand or a mouse, become things done to the cards and the buttons.

A hand that is in view must send an event for every frame, moving or not: holding and dwelling need them.
"""

from dataclasses import dataclass
from math import dist, inf

from gesture_solitaire.klondike.moves import FOUNDATIONS, Place
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.table.agenda import Agenda
from gesture_solitaire.table.aim import STICKY_WIDTHS, drop_move, spot_at
from gesture_solitaire.table.board import Board, Carry
from gesture_solitaire.table.control import Control
from gesture_solitaire.table.dwell import Dwell
from gesture_solitaire.table.fans import Spot
from gesture_solitaire.table.geometry import Box, Point, clamp
from gesture_solitaire.table.hold import Hold
from gesture_solitaire.table.menus import Menus
from gesture_solitaire.table.view import Ring
from gesture_solitaire.table.widgets import Button, Command, Page

QUICK_S = 0.7
QUICK_WIDTHS = {Device.HAND: 0.5, Device.MOUSE: 0.15}
"""A press that ends sooner and nearer than these sends its card to the best place."""
DOUBLE_CLICK_S = 0.3
"""The second half of a double click is ignored when the first has put something else under the mouse."""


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
        self._dwell = Dwell()
        self._hold = Hold(agenda, board, menus)
        self._grip: Grip | None = None
        self._spent_click: tuple[Point, float] = (0, 0), -inf

    @property
    def by_hand(self) -> bool:
        return self.control.device is Device.HAND

    @property
    def ring(self) -> Ring | None:
        return self._hold.ring or self._dwell.ring

    def handle(self, event: PointerEvent) -> None:
        (width, height), now_s = self._board.size, self._agenda.now_s
        at = clamp(event.position[0] * width, 0, width - 1), clamp(event.position[1] * height, 0, height - 1)
        busy = self._grip is not None or self._hold.target is not None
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
            self._keep_still(at)
        elif event.action is Action.PRESS:
            self._press(at)
        elif event.action is Action.RELEASE:
            self._release(at)
        elif self.by_hand:
            self._hold.go_on()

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
        if button or self._menus.page or board.match.game.is_won:
            board.marked = None
        else:
            board.marked = spot_at(board.layout, board.match.game, at, self.by_hand, board.marked)
        if self._hold.target not in (button, board.marked):
            self._hold.stop()

    def let_go(self) -> None:
        """Whatever is held goes back, and nothing is played."""
        self._board.carry = self._grip = None
        self.is_pressed = False
        self._hold.stop()
        self._dwell.stop()

    def leave(self) -> None:
        self.let_go()
        self._dwell = Dwell()
        self.pointer = self._board.marked = self._menus.focus = None

    def _drag(self, grip: Grip, carry: Carry, at: Point) -> None:
        board = self._board
        quick_widths = QUICK_WIDTHS[self.control.device or Device.MOUSE]
        grip.has_travelled |= dist(at, grip.at) > quick_widths * board.layout.card_px
        box = grip.box.moved(at[0] - grip.at[0], at[1] - grip.at[1])
        move = drop_move(board.layout, board.match.game, carry.source, box) if grip.has_travelled else None
        board.carry = Carry(carry.source, box, move)

    def _press(self, at: Point) -> None:
        menus, now_s = self._menus, self._agenda.now_s
        if self._grip or self._is_double_click(at):
            return
        self.is_pressed = True
        spot, button, page = self._board.marked, menus.focused, menus.page
        if button and button.needs_hold and self.by_hand:
            self._hold.press_button(button)
        elif button:
            menus.do(*button.action)
        elif panel := menus.panel:
            if not (self.by_hand or page is Page.WON or panel.box.holds(at)):
                menus.do(Command.CLOSE)
        elif spot and spot.place is Place.STOCK:
            self._hold.press_stock(self.by_hand)
        elif spot and spot.cards:
            self._take(spot, at)
        if menus.page is not page:
            self._spent_click = at, now_s

    def _take(self, spot: Spot, at: Point) -> None:
        box = self._board.take(spot, spread=self.by_hand).box
        if self.by_hand:  # its targets are larger than the cards, so a card may have to come to it
            inside = box.grown(-0.1 * box.width)
            box = box.moved(
                at[0] - clamp(at[0], inside.x, inside.right), at[1] - clamp(at[1], inside.y, inside.bottom)
            )
        self._grip = Grip(at, self._agenda.now_s, box)

    def _release(self, at: Point) -> None:
        grip, carry, now_s = self._grip, self._board.carry, self._agenda.now_s
        if isinstance(self._hold.target, Button):
            self._agenda.say("Keep your fist closed until the ring is full")
        if grip and carry:
            # A real hand may lurch as it closes and come back as it opens.
            is_back = (
                self.by_hand and dist(at, grip.at) < QUICK_WIDTHS[Device.HAND] * self._board.layout.card_px
            )
            is_quick = (is_back or not grip.has_travelled) and now_s - grip.time_s <= QUICK_S
            if is_quick and carry.source.place not in FOUNDATIONS:
                self._board.send(carry.source)
                self._spent_click = at, now_s
            else:
                self._board.put_down()
        self.let_go()

    def _is_double_click(self, at: Point) -> bool:
        first_at, first_s = self._spent_click
        is_near = dist(at, first_at) < QUICK_WIDTHS[Device.MOUSE] * self._board.layout.card_px
        return not self.by_hand and is_near and self._agenda.now_s - first_s < DOUBLE_CLICK_S

    def _keep_still(self, at: Point) -> None:
        if self._dwell.acts(self._in_widths(at), self._dwell_target(), self._agenda.now_s):
            (self._release if self._grip else self._press)(at)
        elif self._hold.target:
            self._hold.go_on()
            self._dwell.stop()
        self.is_pressed = self._grip is not None

    def _dwell_target(self) -> object:
        spot, carry = self._board.marked, self._board.carry
        if self._hold.target:
            return None
        if carry:
            return carry.source, carry.move
        return self._menus.focus or (spot if spot and (spot.cards or spot.place is Place.STOCK) else None)

    def _in_widths(self, at: Point) -> Point:
        unit = self._board.layout.card_px
        return at[0] / unit, at[1] / unit
