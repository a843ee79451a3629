"""Opens whatever footage a path names."""

from pathlib import Path

from gesture_solitaire.capture.footage import Footage
from gesture_solitaire.capture.pictures import PictureFolder
from gesture_solitaire.capture.recording import Recording
from gesture_solitaire.capture.timeline import timeline_path
from gesture_solitaire.capture.video import VideoFile
from gesture_solitaire.errors import UserError


def open_footage(path: Path) -> Footage:
    """A video, a `Recording` or a folder of numbered pictures. Iterate over it inside a `with` block."""
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    if path.is_dir():
        return PictureFolder(path)
    if not path.is_file():
        raise UserError(f"{path} is a pipe or a device, not a video file.")
    if timeline_path(path).is_file():
        return Recording(path)
    if path.stat().st_size == 0:
        raise UserError(f"{path} is empty.")
    return VideoFile(path)
