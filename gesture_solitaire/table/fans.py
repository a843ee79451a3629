"""How the cards of one place overlap, at rest and spread under a hand. Constants are in card widths."""

from typing import NamedTuple

from gesture_solitaire.klondike.moves import PILES, Place
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.table.geometry import Box, clamp
from gesture_solitaire.table.layout import CARD_HEIGHT, WASTE_STEP, Layout

DOWN_STEP, TIGHT_DOWN_STEP = 0.15, 0.03
UP_STEP, SPREAD_STEP = 0.3, 0.5
HAND_STEP = 0.42
"""Rather than close up further under a hand, a long pile lets its top card hang out of the window."""
LEAST_SHOWN = 0.42
BOTTOM_MARGIN = 0.06
LAYER_STEP, CARDS_A_LAYER = 0.018, 6
"""These give the stock its thickness."""


class Spot(NamedTuple):
    """A place, and how many of its top cards are meant. Zero means the place as a whole."""

    place: Place
    cards: int = 0


def fan(layout: Layout, position: Position, place: Place, draw: int, spread: bool = False) -> list[Box]:
    """A box for each card at a place, bottom card first."""
    slot, unit, count = layout.slots[place], layout.card_px, len(position.cards(place))
    if place in PILES:
        up = len(position.movable(place))
        down_step, up_step = _steps((layout.board.bottom - slot.y) / unit, count - up, up, spread)
        down = count - up
        return [
            slot.moved(0, round(unit * (min(index, down) * down_step + max(0, index - down) * up_step)))
            for index in range(count)
        ]
    if place is Place.WASTE:
        fanned = min(draw, count)
        # The fan always opens to the right, where it covers no index.
        start = 1 - fanned if layout.slots[Place.STOCK].x > slot.x else 0
        steps = (start + max(0, index - (count - fanned)) for index in range(count))
        return [slot.moved(round(step * WASTE_STEP * unit), 0) for step in steps]
    if place is Place.STOCK:
        lifts = (round(index // CARDS_A_LAYER * LAYER_STEP * unit) for index in range(count))
        return [slot.moved(-lift, -lift) for lift in lifts]
    return [slot] * count


def _steps(room: float, down: int, up: int, spread: bool) -> tuple[float, float]:
    """Face-down cards give way first, and then the run closes up."""
    gaps, wanted = max(up - 1, 1), SPREAD_STEP if spread else UP_STEP
    whole = room - CARD_HEIGHT - BOTTOM_MARGIN
    down_step = clamp((whole - (up - 1) * wanted) / max(down, 1), TIGHT_DOWN_STEP, DOWN_STEP)
    up_step = min(wanted, (whole - down * down_step) / gaps)
    if spread:
        up_step = max(up_step, min(HAND_STEP, (room - LEAST_SHOWN - down * down_step) / gaps))
    return down_step, max(0.01, up_step)


def landing_box(layout: Layout, position: Position, place: Place, draw: int, spread: bool = False) -> Box:
    """The top card of a place, or its empty slot."""
    return (fan(layout, position, place, draw, spread) or [layout.slots[place]])[-1]
