"""Klondike played with a bare hand under a webcam."""

# Lazy, so that `--help` and the solver never wait for OpenCV.
lazy from gesture_solitaire.vision.tracker import HandTracker

__all__ = ["HandTracker"]
