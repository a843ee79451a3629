"""Klondike played with a bare hand under a webcam."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gesture_solitaire.vision.tracker import HandTracker

__all__ = ["HandTracker"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `--help` and the solver never wait for OpenCV.
    if name == "HandTracker":
        from gesture_solitaire.vision.tracker import HandTracker

        return HandTracker
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
