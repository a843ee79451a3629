"""What the hand and the mouse both say to the table, and the ways in which a hand can say it."""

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


class CameraView(StrEnum):
    DOWN = "down"
    """The camera looks down at the desk."""
    FACING = "facing"
    """It looks at the player, as a laptop's does."""


class Trigger(StrEnum):
    """What picks a card up and presses a button."""

    FIST = "fist"
    DWELL = "dwell"
    KEY = "key"
    SCAN = "scan"

    @property
    def uses_grip(self) -> bool:
        """Whether closing the hand does anything."""
        return self in (Trigger.FIST, Trigger.SCAN)


@dataclass(frozen=True)
class Pressing:
    """A trigger, and the time that it gives the player."""

    trigger: Trigger = Trigger.FIST
    dwell_s: float = 1.0
    scan_s: float = 1.5


@dataclass(frozen=True)
class PointerEvent:
    action: Action
    position: tuple[float, float]
    """(x, y) as shares of the window's width and height, from its top left corner."""
    time_s: float
    device: Device
    shakiness: float = 0.0
    """From 0 for a steady hand to 1 for one that needs all the steadying there is."""
