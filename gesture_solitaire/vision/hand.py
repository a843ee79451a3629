"""What the tracker reports, and the names of its stages."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from gesture_solitaire.images import Floats, Point


class Posture(StrEnum):
    OPEN = "open"
    CLOSED = "closed"


class Stage(StrEnum):
    """A part of the method that can be switched off, to see what it is worth."""

    FINDER = "finder"
    BACKGROUND = "background"
    HSV = "hsv"
    YCRCB = "ycrcb"
    DISTANCE = "distance"
    CLEANING = "cleaning"
    CUT = "cut"
    CENTRE = "centre"
    WRIST = "wrist"
    CIRCLE = "circle"
    NETWORK = "network"
    """The finder's vote alone."""

    @classmethod
    def named(cls, names: Iterable[str]) -> set[Stage]:
        """By one name, or by several."""
        return set(map(cls, [names] if isinstance(names, str) else names))


class Trouble(StrEnum):
    """Why tracking is poor, in words for the player."""

    TOO_DARK = "Too dark: turn on a lamp"
    TOO_BRIGHT = "Too bright: move the lamp away"
    FAINT = "Your hand blends into what is behind it: give it a plainer background, or more light"
    UNCLEAR = "Your hand is hard to make out: hold it flat to the camera"
    CUT_OFF = "Your fingers are outside the picture: come back a little"
    TOO_SMALL = "Your hand looks small: bring it nearer to the camera"
    TOO_LARGE = "Your hand looks large: keep it further from the camera"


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
    """What the "centre", "wrist" and "circle" signatures and the "network" each say of the latest look."""
    openness: float
    """From 0 for a tight fist to 1 for a flat hand. It starts to move before `posture` changes."""
    at_edge: bool
    """The fingers are, or would be if opened, partly outside the picture."""
    confidence: float = 1.0
    """That it is a hand, from 0 to 1."""
    front: float = 0.0
    """From 0 when the back of the hand shows to 1 for its palm."""
    flow: Point | None = None
    """How far its skin has slid since the last frame, if that was seen. It is steadier than `palm`."""
    track: int = 0
    """This changes when another hand takes over."""
