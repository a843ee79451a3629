"""All that the window is told about the camera and the hand."""

from dataclasses import dataclass

from gesture_solitaire.images import Image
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
