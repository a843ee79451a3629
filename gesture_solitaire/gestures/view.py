"""Works out whether the camera looks down at the desk or faces the player, and gives advice to suit."""

import math

from gesture_solitaire.gestures.smoothing import blend
from gesture_solitaire.pointer import CameraView
from gesture_solitaire.vision.hand import Hand, Trouble

FACE_BAR, FACE_VOTES = 0.5, 4.0
"""A face counts from these log odds, and outvotes the hand. Some facing cameras show none."""
FACE_S, HIDDEN_FACE_S = 0.4, 120.0
"""How long a face is remembered. A raised hand may hide it for most of a game."""
PALM_BAR, UPRIGHT = 0.75, 0.8
LOOKING_S = 0.8
"""The guess follows every frame until a hand has been in view for this long."""
MEMORY_S, PLAINLY = 3.0, 0.5
"""After that it takes seconds of clear evidence to change it, as when the camera is turned."""
SHORTEST_FRAME_S, LONGEST_FRAME_S = 0.001, 0.2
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


class ViewGuess:
    def __init__(self) -> None:
        self.view = CameraView.DOWN
        self._face = 0.0
        """From 0 to 1."""
        self._lead = 0.0
        """Of facing over down, from -1 to 1."""
        self._seen_s = 0.0

    def update(self, hand: Hand | None, face_odds: float, elapsed_s: float, is_busy: bool) -> None:
        """`face_odds` is the log odds that an upright face is in the picture."""
        elapsed_s = min(max(elapsed_s, SHORTEST_FRAME_S), LONGEST_FRAME_S)
        face = min(max((face_odds - FACE_BAR) / 2, 0), 1)
        may_be_hidden = self.view is CameraView.FACING and (hand is None or hand.direction[1] < 0)
        memory_s = HIDDEN_FACE_S if may_be_hidden and face < self._face else FACE_S
        self._face += blend(elapsed_s, memory_s) * (face - self._face)
        if hand:
            self._seen_s += elapsed_s
            lead = math.tanh(FACE_VOTES * max(face, self._face) + _hand_votes(hand))
            self._lead += elapsed_s / min(self._seen_s, MEMORY_S) * (lead - self._lead)
        elif not self._seen_s:
            self._lead = self._face - 0.4
        if not is_busy and (self._seen_s < LOOKING_S or abs(self._lead) > PLAINLY):
            self.view = CameraView.FACING if self._lead > 0 else CameraView.DOWN


def _hand_votes(hand: Hand) -> float:
    """A facing camera sees the palm, with the fingers up. One above sees the back, from any side."""
    upwards = -hand.direction[1]
    return max(3 * (hand.front - PALM_BAR) + 3 * min(upwards - UPRIGHT, 0), -2)


def advice(trouble: Trouble | None, view: CameraView) -> str:
    """What to do about poor tracking, with the camera standing as it does."""
    return ADVICE[view].get(trouble, trouble) if trouble else ""
