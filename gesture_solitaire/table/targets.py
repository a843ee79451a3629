"""What a pointer means: which card it is on, and where carried cards would land."""

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import FOUNDATIONS, PILES, Move, Place
from gesture_solitaire.klondike.rules import moved_cards, moves_from
from gesture_solitaire.table.layout import Layout, Spot, fan
from gesture_solitaire.widgets.geometry import Box, Point
from gesture_solitaire.widgets.offer import STICKY_WIDTHS

BELOW_PILE_WIDTHS = 0.7
"""A hand this far below a pile still means its top card."""
LEAST_OVERLAP = 0.1
"""Of a card's area. Less is a brush against a neighbour, not an aim."""


def strips(layout: Layout, game: Game, place: Place, by_hand: bool) -> dict[Spot, Box]:
    """The area that stands for each thing that can be pointed at in a place."""
    position, zone = game.position, layout.zones[place]
    count = len(position.movable(place))
    boxes = fan(layout, position, place, game.rules.draw, spread=by_hand) or [layout.slots[place]]
    if place not in PILES:
        return {Spot(place, count): zone}
    end = boxes[-1].bottom + BELOW_PILE_WIDTHS * layout.card_px * by_hand
    if not count:
        return {Spot(place): zone.reaching(end)}
    tops = [box.y for box in boxes[-count:]]
    areas = {}
    if by_hand or count == len(boxes):  # to a hand, the face-down cards are part of the card on them
        tops[0] = zone.y
    else:
        areas[Spot(place)] = zone.reaching(tops[0])
    for index, (top, bottom) in enumerate(zip(tops, [*tops[1:], end], strict=True)):
        areas[Spot(place, count - index)] = Box(zone.x, top, zone.width, bottom - top)
    return areas


def spot_at(layout: Layout, game: Game, at: Point, by_hand: bool, marked: Spot | None) -> Spot | None:
    if by_hand and marked:
        area = strips(layout, game, marked.place, by_hand).get(marked)
        if area and area.grown(STICKY_WIDTHS * layout.card_px).holds(at):
            return marked
    for place, zone in layout.zones.items():
        if zone.holds(at):
            areas = strips(layout, game, place, by_hand)
            return next((spot for spot, area in areas.items() if area.holds(at)), None)
    return None


def landing_place(game: Game, move: Move) -> Place:
    """A move's target, with the very foundation in place of `HOME`."""
    if move.target is Place.HOME:
        return FOUNDATIONS[moved_cards(game.position, move)[0].suit]
    return move.target


def drop_move(layout: Layout, game: Game, source: Spot, card: Box) -> Move | None:
    """The legal move whose target a carried card overlaps most, unless it is still more over its source."""

    def overlap(move: Move) -> float:
        places = FOUNDATIONS if move.target is Place.HOME else (move.target,)
        return sum(card.overlap(layout.zones[place]) for place in places)

    best = max(moves_from(game.position, *source), key=overlap, default=None)
    needed = max(LEAST_OVERLAP * card.width * card.height, card.overlap(layout.zones[source.place]))
    return best if best and overlap(best) > needed else None
