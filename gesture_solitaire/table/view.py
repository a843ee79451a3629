"""What is on the screen, as plain data. Boxes are final places: `ui/animation.py` moves cards to them."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from gesture_solitaire.klondike.cards import Card, Suit
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import FOUNDATIONS, PILES, TURN, Move, Place
from gesture_solitaire.klondike.rules import moved_cards, moves_from
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.table.captions import stock_count
from gesture_solitaire.table.layout import UP_STEP, Layout, Spot, fan, landing_box
from gesture_solitaire.table.selection import Selection
from gesture_solitaire.table.state import GameState
from gesture_solitaire.table.targets import landing_place
from gesture_solitaire.widgets.geometry import Box, Point, clamp
from gesture_solitaire.widgets.offer import Cursor
from gesture_solitaire.widgets.sheet import BODY, FINE, LEAST_TEXT_PX, Label, Panel, Tone


class Glow(Enum):
    MARKED = auto()
    """About to be taken."""
    LEGAL = auto()
    LANDING = auto()
    """Where the carried cards would land."""
    HINT = auto()


class CardView(NamedTuple):
    card: Card
    place: Place
    depth: int
    """Zero for the bottom card of its place."""
    box: Box
    face_up: bool
    held: bool = False
    glow: Glow | None = None
    departs_s: float = 0.0
    """How long it should be seen to wait before it comes here."""


class SlotView(NamedTuple):
    box: Box
    mark: Suit | str | None
    glow: Glow | None


@dataclass(frozen=True)
class View:
    layout: Layout
    settings: Settings
    deals: int
    """Changes whenever the cards are dealt again."""
    slots: dict[Place, SlotView]
    cards: tuple[CardView, ...]
    arrow: tuple[Point, Point] | None
    sidebar: Panel
    lesson: Panel | None
    panel: Panel | None
    is_modal: bool
    """The panel puts the cards and the sidebar out of reach."""
    is_celebrating: bool
    stock_count: Label | None
    wants_camera: bool
    """Not once the player has chosen to get on without one."""
    caption: Label | None
    cursor: Cursor


type Lights = dict[Place, tuple[Glow, int]]
"""How each lit place glows, and how many of its top cards do."""


def lights(state: GameState, selection: Selection, hint: Move | None) -> Lights:
    game = state.game
    lit: Lights = {}
    if carry := selection.carry:
        for move in moves_from(game.position, *carry.source):
            lit[landing_place(game, move)] = (Glow.LANDING if move == carry.move else Glow.LEGAL), 1
        return lit
    if hint:
        lit[hint.source] = Glow.HINT, max(1, len(moved_cards(game.position, hint)))
        if hint != TURN:
            lit[landing_place(game, hint)] = Glow.HINT, 1
    spot = selection.marked
    if spot and (spot.cards or spot.place is Place.STOCK or not game.position.cards(spot.place)):
        lit[spot.place] = Glow.MARKED, max(1, spot.cards)
    return lit


def card_views(
    state: GameState, selection: Selection, lit: Lights, spread: Place | None
) -> tuple[CardView, ...]:
    layout, game, carry = state.layout, state.game, selection.carry
    position, views = game.position, []
    for place in layout.slots:
        pile = position.cards(place)
        boxes = fan(layout, position, place, game.rules.draw, place is spread)
        hidden = len(pile) - len(position.movable(place)) if place in (*PILES, Place.STOCK) else 0
        glow, lit_count = lit.get(place, (None, 0))
        staying = len(pile) - (carry.source.cards if carry and carry.source.place is place else 0)
        for depth, (card, box) in enumerate(zip(pile, boxes, strict=True)):
            if carry and depth >= staying:
                box = carry.box.moved(0, round((depth - staying) * UP_STEP * layout.card_px))
            card_glow = glow if depth >= len(pile) - lit_count or place is Place.STOCK else None
            departs_s = state.departures_s.get(card, 0.0)
            views.append(
                CardView(card, place, depth, box, depth >= hidden, depth >= staying, card_glow, departs_s)
            )
    return tuple(views)


def slot_views(state: GameState, lit: Lights) -> dict[Place, SlotView]:
    game = state.game
    glows = {place: glow for place, (glow, _) in lit.items() if not game.position.cards(place)}
    return {
        place: SlotView(box, _mark(game, place), glows.get(place))
        for place, box in state.layout.slots.items()
    }


def hint_arrow(state: GameState, selection: Selection, hint: Move | None) -> tuple[Point, Point] | None:
    if hint is None or hint == TURN or selection.carry:
        return None
    layout, game = state.layout, state.game
    count = len(moved_cards(game.position, hint))
    source = fan(layout, game.position, hint.source, game.rules.draw)[-count]
    target = landing_box(layout, game.position, landing_place(game, hint), game.rules.draw)
    return (source.centre[0], source.y + (0.5 if count == 1 else 0.15) * source.height), target.centre


def stock_label(state: GameState) -> Label | None:
    box, unit = state.layout.slots[Place.STOCK], state.layout.card_px
    words, size_px = stock_count(state.game), max(LEAST_TEXT_PX, round(FINE * unit))
    return (
        Label(words, Box(box.x, box.bottom - 0.3 * unit, unit, 0.2 * unit), size_px, is_bold=True)
        if words
        else None
    )


def caption_label(state: GameState, selection: Selection, text: str, tone: Tone, floor_px: float) -> Label:
    """At the foot of the table, or beside the pile in use if that one reaches down so far."""
    unit, area = state.layout.card_px, state.layout.board
    left, right = area.x + 0.3 * unit, area.right - 0.3 * unit
    top = floor_px - 0.62 * unit
    spot = selection.marked or Spot(Place.STOCK)
    pile = fan(state.layout, state.game.position, spot.place, 1, spread=True)
    if pile and pile[-1].bottom > top and not selection.carry:
        if pile[-1].centre[0] > area.centre[0]:
            right = clamp(pile[-1].x - 0.3 * unit, left, right)
        else:
            left = clamp(pile[-1].right + 0.3 * unit, left, right)
    return Label(text, Box(left, floor_px - 1.1 * unit, right - left, 0.9 * unit), round(BODY * unit), tone)


def _mark(game: Game, place: Place) -> Suit | str | None:
    if place in FOUNDATIONS:
        return Suit(FOUNDATIONS.index(place))
    if place is Place.STOCK:
        return "turn_over" if game.rules.may_turn(game.position) else "no_passes"
    return "king" if place in PILES else None
