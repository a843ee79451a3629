"""How each trigger and each view is spoken of, so that every text names the one in use."""

from typing import NamedTuple

from gesture_solitaire.pointer import CameraView, Trigger


class TriggerWords(NamedTuple):
    name: str
    summary: str
    grab: str
    """As the start of a sentence: "... to pick it up"."""
    drop: str
    farewell: str
    """What the lesson leaves the player with."""
    help: tuple[str, str, str, str]
    """How to pick up and drop, send to the best place, turn the stock, and press a button."""


class ViewWords(NamedTuple):
    name: str
    show: str
    """How to take the pointer."""
    point: str
    tips: tuple[str, ...]


TRIGGER_WORDS = {
    Trigger.FIST: TriggerWords(
        "Hand",
        "Point with your open hand. Make a fist to pick up a card or press a button.",
        "Make a fist",
        "open your hand",
        "A quick squeeze sends a card to its best place.",
        ("Close, carry, open", "Quick squeeze", "Fist; hold for more", "Fist on the button"),
    ),
    Trigger.DWELL: TriggerWords(
        "Resting",
        "Point with your hand or the mouse. Keep still to pick up a card or press a button.",
        "Keep still",
        "keep still",
        "Stay on a card to send it to its best place.",
        ("Rest, carry, rest", "Rest, and stay", "Rest; stay for more", "Rest on the button"),
    ),
    Trigger.KEY: TriggerWords(
        "Hand and key",
        "Point with your hand. Space, Enter or a mouse button picks up a card or presses a button.",
        "Press Space",
        "press Space",
        "Two presses send a card to its best place.",
        ("Space, carry, Space", "Space twice", "Space on it", "Space on the button"),
    ),
    Trigger.SCAN: TriggerWords(
        "Scanning",
        "Moves and buttons light up in turn. Space, Enter or a squeeze picks the one that is lit.",
        "Press Space or squeeze",
        "press Space",
        "The buttons light up after the moves.",
        ("Space when lit", "-", "Space when lit", "Space when lit"),
    ),
}
VIEW_WORDS = {
    CameraView.FACING: ViewWords(
        "Facing me",
        "Raise your open hand, palm to the screen",
        "Raise it, open",
        (
            "Rest your elbow on the desk, hand beside your head.",
            "Lower your hand whenever you want a rest.",
            "Light from in front of you works best.",
        ),
    ),
    CameraView.DOWN: ViewWords(
        "Looking down",
        "Hold your open hand under the camera",
        "Move it, palm down",
        (
            "This is the restful way: your arm lies on the desk.",
            "A lamp arm or books can hold it 40-60 cm up.",
            "Even light and a plain surface work best.",
        ),
    ),
}
