"""Puts the cards of the view in their places, and lights the ones that matter."""

from gesture_solitaire.klondike.cards import Suit
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import FOUNDATIONS, PILES, TURN, Move, Place
from gesture_solitaire.klondike.rules import moved_cards, moves_from
from gesture_solitaire.table.aim import landing_place
from gesture_solitaire.table.board import Board
from gesture_solitaire.table.fans import UP_STEP, Spot, fan, landing_box
from gesture_solitaire.table.geometry import Box, Point, clamp
from gesture_solitaire.table.view import CardView, Glow, SlotView
from gesture_solitaire.table.widgets import Label, Tone

Lights = dict[Place, tuple[Glow, int]]
"""How each lit place glows, and how many of its top cards do."""


def lights(board: Board, hint: Move | None) -> Lights:
    game, lit = board.match.game, Lights()
    if carry := board.carry:
        for move in moves_from(game.position, *carry.source):
            lit[landing_place(game, move)] = (Glow.LANDING if move == carry.move else Glow.LEGAL), 1
        return lit
    if hint:
        lit[hint.source] = Glow.HINT, max(1, len(moved_cards(game.position, hint)))
        if hint != TURN:
            lit[landing_place(game, hint)] = Glow.HINT, 1
    spot = board.marked
    if spot and (spot.cards or spot.place is Place.STOCK or not game.position.cards(spot.place)):
        lit[spot.place] = Glow.MARKED, max(1, spot.cards)
    return lit


def cards(board: Board, lit: Lights, spread: Place | None) -> tuple[CardView, ...]:
    layout, game, carry = board.layout, board.match.game, board.carry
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
            departs_s = board.match.departures_s.get(card, 0.0)
            views.append(
                CardView(card, place, depth, box, depth >= hidden, depth >= staying, card_glow, departs_s)
            )
    return tuple(views)


def slots(board: Board, lit: Lights) -> dict[Place, SlotView]:
    game = board.match.game
    glows = {place: glow for place, (glow, _) in lit.items() if not game.position.cards(place)}
    return {
        place: SlotView(box, _mark(game, place), glows.get(place))
        for place, box in board.layout.slots.items()
    }


def arrow(board: Board, hint: Move | None) -> tuple[Point, Point] | None:
    if hint is None or hint == TURN or board.carry:
        return None
    layout, game = board.layout, board.match.game
    count = len(moved_cards(game.position, hint))
    source = fan(layout, game.position, hint.source, game.rules.draw)[-count]
    target = landing_box(layout, game.position, landing_place(game, hint), game.rules.draw)
    return (source.centre[0], source.y + (0.5 if count == 1 else 0.15) * source.height), target.centre


def caption(board: Board, text: str, tone: Tone, floor_px: float) -> Label:
    """At the foot of the table, or beside the pile in use if that one reaches down so far."""
    unit, area = board.layout.card_px, board.layout.board
    left, right = area.x + 0.3 * unit, area.right - 0.3 * unit
    top = floor_px - 0.62 * unit
    spot = board.marked or Spot(Place.STOCK)
    pile = fan(board.layout, board.match.game.position, spot.place, 1, spread=True)
    if pile and pile[-1].bottom > top and not board.carry:
        if pile[-1].centre[0] > area.centre[0]:
            right = clamp(pile[-1].x - 0.3 * unit, left, right)
        else:
            left = clamp(pile[-1].right + 0.3 * unit, left, right)
    return Label(text, Box(left, floor_px - 1.1 * unit, right - left, 0.9 * unit), round(0.18 * unit), tone)


def _mark(game: Game, place: Place) -> Suit | str | None:
    if place in FOUNDATIONS:
        return Suit(FOUNDATIONS.index(place))
    if place is Place.STOCK:
        return "turn_over" if game.rules.may_turn(game.position) else "no_passes"
    return "king" if place in PILES else None
