"""What the tracker reports."""

from dataclasses import dataclass, field
from enum import StrEnum

from gesture_solitaire.images import Floats, Point


class Posture(StrEnum):
    OPEN = "open"
    CLOSED = "closed"


class Trouble(StrEnum):
    """Why tracking is poor, in words for the player."""

    TOO_DARK = "Too dark: turn on a lamp"
    TOO_BRIGHT = "Too bright: move the lamp away"
    LIKE_TABLE = "Your hand looks like the table: play over a cloth or a sheet of paper"
    TOO_SMALL = "Your hand looks small: lower the camera"
    TOO_LARGE = "Your hand looks large: raise the camera"


@dataclass(frozen=True)
class Hand:
    """One hand in one frame. Places and lengths are in that frame's pixels."""

    posture: Posture
    """What the game acts on."""
    palm: Point
    radius_px: float
    """Of the largest circle inside the palm."""
    direction: Point
    """The unit vector from the forearm towards the fingers."""
    wrist: tuple[Point, Point]
    """The ends of the line where the forearm is cut off."""
    outline: Floats = field(compare=False, repr=False)
    """(N, 2) points round the hand, without the forearm."""
    votes: dict[str, Posture]
    """What the "centre", "wrist" and "circle" signatures each say of this frame alone."""
    openness: float
    """From 0 for a tight fist to 1 for a flat hand. It starts to move before `posture` changes."""
    at_edge: bool
    """The fingers are, or would be if opened, partly outside the picture."""
