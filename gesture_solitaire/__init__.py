"""Klondike played with a bare hand before a webcam, and the same hand for programs of your own."""

# Lazy, so that `--help` and the solver never wait for OpenCV.
lazy from gesture_solitaire.calibration.profile import Profile
lazy from gesture_solitaire.errors import UserError
lazy from gesture_solitaire.gestures.tuning import Tuning
lazy from gesture_solitaire.library.pointer import HandPointer, load_profile
lazy from gesture_solitaire.library.stages import Stages
lazy from gesture_solitaire.pointer import Action, CameraView, PointerEvent, Trigger
lazy from gesture_solitaire.vision.hand import Hand, Posture, Stage
lazy from gesture_solitaire.vision.tracker import HandTracker

__all__ = [
    "Action",
    "CameraView",
    "Hand",
    "HandPointer",
    "HandTracker",
    "PointerEvent",
    "Posture",
    "Profile",
    "Stage",
    "Stages",
    "Trigger",
    "Tuning",
    "UserError",
    "load_profile",
]
