"""All that the window is told about the camera and the hand."""

from dataclasses import dataclass

from gesture_solitaire.gestures.reach import Reach
from gesture_solitaire.images import Image, Point
from gesture_solitaire.pointer import CameraView
from gesture_solitaire.vision.hand import Hand, Trouble

ADVICE = {
    CameraView.DOWN: {
        Trouble.FAINT: "Your hand blends into the desk: play over a plain cloth, or add light",
        Trouble.UNCLEAR: "Your hand is hard to make out: keep it level, palm down",
        Trouble.TOO_SMALL: "Your hand looks small: lower the camera",
        Trouble.TOO_LARGE: "Your hand looks large: raise the camera",
    },
    CameraView.FACING: {
        Trouble.TOO_DARK: "Too dark: put a lamp beside the screen",
        Trouble.TOO_BRIGHT: "Too bright: turn the camera away from the light",
        Trouble.FAINT: "Your hand blends into the room: light it from the front, or try your other side",
        Trouble.UNCLEAR: "Your hand is hard to make out: turn your palm to the screen",
        Trouble.CUT_OFF: "Your fingers are outside the picture: tilt the screen, or sit back",
        Trouble.TOO_SMALL: "Your hand looks small: sit nearer",
        Trouble.TOO_LARGE: "Your hand looks large: bring it back beside your shoulder",
    },
}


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


def advice(trouble: Trouble | None, view: CameraView) -> str:
    """What to do about poor tracking, with the camera standing as it does."""
    return ADVICE[view].get(trouble, trouble) if trouble else ""
