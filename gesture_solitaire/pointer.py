"""What the hand and the mouse both say to the table."""

from dataclasses import dataclass
from enum import StrEnum


class Action(StrEnum):
    MOVE = "move"
    PRESS = "press"
    RELEASE = "release"
    CANCEL = "cancel"
    """The pointer is gone: whatever it held goes back, and no move is played."""


class Device(StrEnum):
    HAND = "hand"
    MOUSE = "mouse"


@dataclass(frozen=True)
class PointerEvent:
    action: Action
    position: tuple[float, float]
    """(x, y) as shares of the window's width and height, from its top left corner."""
    time_s: float
    device: Device
