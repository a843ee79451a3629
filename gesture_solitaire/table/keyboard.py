"""Playing with keys alone."""

from collections.abc import Callable
from functools import partial
from string import digits

from gesture_solitaire.klondike.moves import FOUNDATIONS, PILES, TURN, Move, Place
from gesture_solitaire.klondike.rules import moved_cards, moves_from
from gesture_solitaire.table import pages
from gesture_solitaire.table.hints import Hints
from gesture_solitaire.table.layout import UP_STEP, Spot, landing_box
from gesture_solitaire.table.menus import Menus
from gesture_solitaire.table.selection import Selection
from gesture_solitaire.table.state import GameState
from gesture_solitaire.table.targets import landing_place
from gesture_solitaire.widgets.controller import ARROWS, SELECT_KEYS, Controller, nearest

PLACE_KEYS = {"w": Place.WASTE, "f": Place.HOME, **{place.value: place for place in PILES}}
CARD_KEYS = (*ARROWS, *SELECT_KEYS, *PLACE_KEYS, "d")


class Keyboard:
    def __init__(
        self, state: GameState, selection: Selection, hints: Hints, menus: Menus, controller: Controller
    ) -> None:
        self._state = state
        self._selection = selection
        self._menus = menus
        self._controller = controller
        self._anywhere: dict[str, Callable[[], None]] = {"f1": partial(menus.open, pages.how_to_play)}
        self._at_table: dict[str, Callable[[], None]] = {
            **dict.fromkeys(("z", "ctrl+z", "backspace"), state.undo),
            **dict.fromkeys(("y", "ctrl+y", "ctrl+shift+z"), state.redo),
            "h": hints.ask,
            "b": hints.go_back,
        }
        if not state.is_kiosk:
            self._anywhere["f11"] = lambda: menus.configure("full_screen", not state.settings.full_screen)
            self._at_table |= dict.fromkeys(("n", "ctrl+n", "f2"), partial(menus.open, pages.new_game))
            self._at_table["p"] = partial(menus.open, pages.paused)
        self._known = {*self._anywhere, *self._at_table, *CARD_KEYS, *digits, "escape", "tab"}

    def press(self, key: str, now_s: float) -> None:
        """A key that means nothing here, such as Shift, leaves the pointer with the device that has it."""
        if key not in self._known:
            return
        menus, was_carrying = self._menus, self._selection.carry is not None
        self._controller.use_keyboard(now_s)
        if command := self._anywhere.get(key) or (None if menus.is_modal else self._at_table.get(key)):
            self._selection.put_back()
            command()
        elif key == "escape" and was_carrying:
            self._selection.put_back()
        elif key == "escape" and menus.is_open:
            menus.close()
        elif key == "escape" and not self._state.is_kiosk:
            menus.open(pages.menu)
        elif menus.is_open:
            self._controller.press_key(key, now_s)
        elif key in CARD_KEYS:
            self._play(key)

    def _play(self, key: str) -> None:
        selection, spot = self._selection, self._selection.marked
        if key == "d":
            selection.attempt(TURN)
        elif key in PLACE_KEYS:
            self._name(PLACE_KEYS[key])
        elif spot is None:
            selection.mark_top(Place.STOCK)
        elif key in ARROWS:
            self._step(spot, ARROWS[key])
        elif selection.carry and key == "return" and spot.place is selection.carry.source.place:
            selection.send(selection.carry.source)
        elif selection.carry:
            selection.put_down()
        elif spot.place is Place.STOCK:
            selection.attempt(TURN)
        elif spot.cards and key == "return":
            selection.send(spot)
        elif spot.cards:
            selection.take(spot)
            self._carry_to(spot.place)

    def _name(self, place: Place) -> None:
        """The first key names a source and the second a target, as in the notation: W3, 53, 6F."""
        selection, position = self._selection, self._state.game.position
        source = selection.carry.source if selection.carry else selection.marked
        if source and source.place is place and selection.carry:
            selection.send(source)
        elif source and (selection.carry or place is Place.HOME):
            selection.attempt(Move(source.place, place))
        elif place is not Place.HOME and selection.mark_top(place).cards:
            movable = [len(moved_cards(position, move)) for move in moves_from(position, place)]
            selection.take(Spot(place, movable[0] if movable else 1))
            self._carry_to(place)

    def _step(self, spot: Spot, direction: tuple[int, int]) -> None:
        selection = self._selection
        count, run = spot.cards - direction[1], self._state.game.position.movable(spot.place)
        if direction[1] and not selection.carry and spot.place in PILES and 0 < count <= len(run):
            selection.mark(Spot(spot.place, count))
            return
        slots = self._state.layout.slots
        in_row = [place for place in slots if (place in PILES) == (spot.place in PILES)]
        places = in_row if direction[0] else list(slots)
        index = nearest(slots[spot.place], [slots[place] for place in places], direction)
        if index is None and direction[0]:
            index = min(range(len(places)), key=lambda index: direction[0] * slots[places[index]].x)
        if index is not None:
            selection.mark_top(places[index])
            self._carry_to(places[index])

    def _carry_to(self, place: Place) -> None:
        selection, game = self._selection, self._state.game
        if carry := selection.carry:
            unit = self._state.layout.card_px
            wanted = FOUNDATIONS if place in FOUNDATIONS else (place,)
            moves = (m for m in moves_from(game.position, *carry.source) if landing_place(game, m) in wanted)
            box = landing_box(self._state.layout, game.position, place, game.rules.draw)
            if place is carry.source.place:
                box = box.moved(0, -UP_STEP * carry.source.cards * unit * (place in PILES) + 0.1 * unit)
            selection.carry_to(box.moved(0.12 * unit, UP_STEP * unit), next(moves, None))
