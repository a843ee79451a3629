"""All that the window is told about the camera and the hand."""

from dataclasses import dataclass

from gesture_solitaire.gestures.reach import Reach
from gesture_solitaire.images import Image, Point
from gesture_solitaire.pointer import CameraView
from gesture_solitaire.vision.hand import Hand


@dataclass(frozen=True, eq=False)
class HandStatus:
    hand: Hand | None = None
    frame: Image | None = None
    """The picture that the hand was looked for in, or None while the camera gives none."""
    message: str = ""
    """Why tracking is poor, or what is wrong with the camera."""
    quarter_turns: int = 0
    mirrored: bool = False
    """The picture is turned anticlockwise and then mirrored, to show it as the player sees the desk."""
    view: CameraView | None = None
    """None while there is no picture to tell by."""
    pointer: Point | None = None
    """Where the hand points, as shares of the window. None unless it has taken the pointer."""
    reach: Reach | None = None
    """The active area, while the hand points."""
