"""Where the slots, the cards and the sidebar lie in a window of any size. Constants are in card widths."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from gesture_solitaire.klondike.moves import FOUNDATIONS, PILES, Place
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.widgets.geometry import Box, Size, clamp

CARD_HEIGHT = 1.4
WASTE_STEP = 0.3
MARGIN = 0.14
ROW_GAP = 0.2
COLUMN_GAPS = (0.12, 0.34)
SIDEBAR, KIOSK_SIDEBAR = 2.0, 3.9
BUTTONS_TOP = 1.46
NARROWEST_BOARD = 7 + 8 * COLUMN_GAPS[0] + 2 * 0.08
LOWEST = 6.3
SMALLEST_PX = (320, 240)
"""A window that is forced to be smaller than this shows a corner of the table."""

DOWN_STEP, TIGHT_DOWN_STEP = 0.15, 0.03
UP_STEP, SPREAD_STEP = 0.3, 0.5
HAND_STEP = 0.42
"""Rather than close up further under a hand, a long pile lets its top card hang out of the window."""
LEAST_SHOWN = 0.42
BOTTOM_MARGIN = 0.06
LAYER_STEP, CARDS_A_LAYER = 0.018, 6
"""These give the stock its thickness."""


@dataclass(frozen=True)
class Layout:
    size: Size
    card_px: int
    board: Box
    sidebar: Box
    slots: dict[Place, Box]
    """Where the bottom card of each place lies."""
    zones: dict[Place, Box]
    """What counts as being over each place: its whole column, with no gaps between neighbours."""

    def sidebar_row(self, top: float, height: float) -> Box:
        """A band across the sidebar. A negative `top` counts from the bottom."""
        unit, bar = self.card_px, self.sidebar
        y = top * unit if top >= 0 else bar.bottom + top * unit
        return Box(bar.x + 0.1 * unit, y, bar.width - 0.2 * unit, height * unit)

    def button_rows(self, count: int) -> list[Box]:
        """As tall as the room above the hand display allows."""
        pitch = min(1.05, (self.hand_display.y / self.card_px - BUTTONS_TOP - 0.08) / count)
        return [self.sidebar_row(BUTTONS_TOP + pitch * row, pitch - 0.08) for row in range(count)]

    @property
    def hand_display(self) -> Box:
        """A picture of 4 by 3, and the words under it."""
        height = round(0.75 * (self.sidebar.width / self.card_px - 0.2) + 0.71, 6)
        return self.sidebar_row(-height - 0.1, height)


@lru_cache(maxsize=4)
def lay_out(size: Size, left_handed: bool = False, is_kiosk: bool = False) -> Layout:
    width, height = map(max, size, SMALLEST_PX, strict=False)
    bar = KIOSK_SIDEBAR if is_kiosk else SIDEBAR
    unit = int(min(width / (NARROWEST_BOARD + bar), height / LOWEST))
    sidebar = Box(0 if left_handed else width - bar * unit, 0, bar * unit, height)
    board = Box(sidebar.right if left_handed else 0, 0, width - sidebar.width, height)
    gap = clamp((board.width / unit - 7) / 8.6, *COLUMN_GAPS) * unit
    left = board.centre[0] - (7 * unit + 6 * gap) / 2

    def slot(column: int, top: float) -> Box:
        return Box(round(left + column * (unit + gap)), round(top * unit), unit, round(CARD_HEIGHT * unit))

    stock, waste, first_home = (6, 5, 0) if left_handed else (0, 1, 3)
    slots = {Place.STOCK: slot(stock, MARGIN), Place.WASTE: slot(waste, MARGIN)}
    slots |= {place: slot(first_home + index, MARGIN) for index, place in enumerate(FOUNDATIONS)}
    slots |= {place: slot(index, MARGIN + CARD_HEIGHT + ROW_GAP) for index, place in enumerate(PILES)}

    divide = (MARGIN + CARD_HEIGHT + ROW_GAP / 2) * unit
    zones = {}
    for place, box in slots.items():
        top, bottom = (divide, height) if place in PILES else (0, divide)
        zones[place] = Box(box.x - gap / 2, top, unit + gap, bottom - top)
    # The waste fans out into the free column beside it.
    fan = 2 * WASTE_STEP * unit
    zone = zones[Place.WASTE]
    zones[Place.WASTE] = Box(zone.x - fan * left_handed, zone.y, zone.width + fan, zone.height)
    return Layout(size, unit, board, sidebar, slots, zones)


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
