"""Playing with keys alone."""

from gesture_solitaire.klondike.moves import FOUNDATIONS, PILES, TURN, Move, Place
from gesture_solitaire.klondike.rules import moved_cards, moves_from
from gesture_solitaire.table.aim import landing_place
from gesture_solitaire.table.board import Board, Carry
from gesture_solitaire.table.effects import Request
from gesture_solitaire.table.fans import UP_STEP, Spot, landing_box
from gesture_solitaire.table.geometry import Box
from gesture_solitaire.table.menus import Menus
from gesture_solitaire.table.widgets import Command, Page

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
ANYWHERE: dict[str, tuple[Command, str]] = {
    "f1": (Command.OPEN, Page.HELP),
    "f11": (Command.TOGGLE, "full_screen"),
    "ctrl+q": (Command.REQUEST, Request.QUIT),
}
AT_THE_TABLE: dict[str, tuple[Command, str]] = {
    "z": (Command.UNDO, ""),
    "ctrl+z": (Command.UNDO, ""),
    "backspace": (Command.UNDO, ""),
    "y": (Command.REDO, ""),
    "ctrl+y": (Command.REDO, ""),
    "ctrl+shift+z": (Command.REDO, ""),
    "h": (Command.HINT, ""),
    "b": (Command.GO_BACK, ""),
    "n": (Command.OPEN, Page.NEW_GAME),
    "ctrl+n": (Command.OPEN, Page.NEW_GAME),
    "f2": (Command.OPEN, Page.NEW_GAME),
}
PLACE_KEYS = {"w": Place.WASTE, "f": Place.HOME, **{place.value: place for place in PILES}}
KEYS = {
    *ARROWS,
    *ANYWHERE,
    *AT_THE_TABLE,
    *PLACE_KEYS,
    *"0123456789",
    "d",
    "space",
    "return",
    "escape",
    "tab",
}


class Keyboard:
    def __init__(self, board: Board, menus: Menus) -> None:
        self._board = board
        self._menus = menus

    def press(self, key: str) -> None:
        if key in ANYWHERE:
            self._menus.do(*ANYWHERE[key])
        elif self._menus.page and not (self._menus.page is Page.WON and key in AT_THE_TABLE):
            self._in_panel(key)
        elif key in AT_THE_TABLE:
            self._menus.do(*AT_THE_TABLE[key])
        else:
            self._menus.focus = None
            self._at_table(key)

    def _in_panel(self, key: str) -> None:
        menus = self._menus
        buttons = [button for button in menus.buttons if button.enabled]
        focused = menus.focused
        if key == "escape":
            menus.do(Command.CLOSE)
        elif menus.page is Page.DEAL_NUMBER and (key.isdigit() or key == "backspace"):
            menus.do(Command.TYPE, key if key.isdigit() else "")
            menus.focus = None
        elif key in ("return", "space"):
            if button := focused or next((button for button in buttons if button.primary), None):
                menus.do(*button.action)
        elif focused is None:
            if key in ARROWS or key == "tab":
                menus.focus = next((button for button in buttons if button.primary), buttons[0]).action
        elif key == "tab":
            menus.focus = buttons[(buttons.index(focused) + 1) % len(buttons)].action
        elif key in ARROWS:
            index = _nearest(focused.box, [button.box for button in buttons], ARROWS[key])
            menus.focus = (focused if index is None else buttons[index]).action

    def _at_table(self, key: str) -> None:
        board, spot = self._board, self._board.marked
        if key == "escape":
            if board.carry:
                board.carry = None
            else:
                self._menus.do(Command.OPEN, Page.MENU)
        elif key == "d":
            board.attempt(TURN)
        elif key in PLACE_KEYS:
            self._name(PLACE_KEYS[key])
        elif key not in (*ARROWS, "space", "return"):
            return
        elif spot is None:
            self._mark(Place.STOCK)
        elif key in ARROWS:
            self._step(spot, ARROWS[key])
        elif board.carry and key == "return" and spot.place is board.carry.source.place:
            board.send(board.carry.source)
        elif board.carry:
            board.put_down()
        elif spot.place is Place.STOCK:
            board.attempt(TURN)
        elif spot.cards and key == "return":
            board.send(spot)
        elif spot.cards:
            board.take(spot)
            self._carry_to(spot.place)

    def _name(self, place: Place) -> None:
        """The first key names a source and the second a target, as in the notation: W3, 53, 6F."""
        board, position = self._board, self._board.match.game.position
        source = board.carry.source if board.carry else board.marked
        if source and source.place is place and board.carry:
            board.send(source)
        elif source and (board.carry or place is Place.HOME):
            board.attempt(Move(source.place, place))
        elif place is not Place.HOME and self._mark(place).cards:
            movable = [len(moved_cards(position, move)) for move in moves_from(position, place)]
            board.take(Spot(place, movable[0] if movable else 1))
            self._carry_to(place)

    def _step(self, spot: Spot, direction: tuple[int, int]) -> None:
        board = self._board
        count, run = spot.cards - direction[1], board.match.game.position.movable(spot.place)
        if direction[1] and not board.carry and spot.place in PILES and 0 < count <= len(run):
            board.marked = Spot(spot.place, count)
            return
        slots = board.layout.slots
        in_row = [place for place in slots if (place in PILES) == (spot.place in PILES)]
        places = in_row if direction[0] else list(slots)
        index = _nearest(slots[spot.place], [slots[place] for place in places], direction)
        if index is None and direction[0]:
            index = min(range(len(places)), key=lambda index: direction[0] * slots[places[index]].x)
        if index is not None:
            self._mark(places[index])
            self._carry_to(places[index])

    def _mark(self, place: Place) -> Spot:
        self._board.marked = Spot(place, min(1, len(self._board.match.game.position.movable(place))))
        return self._board.marked

    def _carry_to(self, place: Place) -> None:
        board, game = self._board, self._board.match.game
        if carry := board.carry:
            unit = board.layout.card_px
            wanted = FOUNDATIONS if place in FOUNDATIONS else (place,)
            moves = (m for m in moves_from(game.position, *carry.source) if landing_place(game, m) in wanted)
            box = landing_box(board.layout, game.position, place, game.rules.draw)
            if place is carry.source.place:
                box = box.moved(0, -UP_STEP * carry.source.cards * unit * (place in PILES) + 0.1 * unit)
            board.carry = Carry(carry.source, box.moved(0.12 * unit, UP_STEP * unit), next(moves, None))


def _nearest(start: Box, boxes: list[Box], direction: tuple[int, int]) -> int | None:
    """The index of the nearest box that lies that way, preferring those in line."""
    distances = {}
    for index, box in enumerate(boxes):
        dx, dy = box.centre[0] - start.centre[0], box.centre[1] - start.centre[1]
        along, across = dx * direction[0] + dy * direction[1], abs(dx * direction[1] + dy * direction[0])
        if along > 1:
            distances[index] = along + across * (10 if direction[0] else 0.4)
    return min(distances, key=distances.__getitem__, default=None)
