"""What is on the screen, as plain data. Boxes are where things are, not where they are seen on their way."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from gesture_solitaire.klondike.cards import Card, Suit
from gesture_solitaire.klondike.moves import Place
from gesture_solitaire.pointer import Device
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.table.geometry import Box, Point
from gesture_solitaire.table.layout import Layout
from gesture_solitaire.table.widgets import Button, Label, Page, Panel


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


class Ring(NamedTuple):
    """Fills round the pointer; something happens when it is full."""

    start_s: float
    end_s: float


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
    page: Page | None
    panel: Panel | None
    is_celebrating: bool
    caption: Label | None
    marked_button: Button | None
    pointer: Point | None
    device: Device | None
    is_pressed: bool
    ring: Ring | None
