"""A folder of numbered pictures, read as a video."""

import re
from pathlib import Path

from gesture_solitaire.capture.footage import Footage, check_size
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.errors import UserError
from gesture_solitaire.images import PICTURE_SUFFIXES, read_image


class PictureFolder(Footage):
    def __init__(self, path: Path) -> None:
        self.path = path
        # Hidden files include the `._1.jpg` companions that macOS leaves on shared disks.
        visible = (file for file in path.iterdir() if not file.name.startswith("."))
        self._names = sorted(
            (file.name for file in visible if file.suffix.lower() in PICTURE_SUFFIXES), key=_by_number
        )
        if not self._names:
            raise UserError(f"{path} is a folder with no pictures in it.")
        self.frame_count = len(self._names)
        self._next = 0
        if self.read() is None:
            raise UserError(f"None of the pictures in {path} can be read. {self.warning}")
        self.seek(0)

    def read(self) -> Frame | None:
        while self._next < len(self._names):
            index, file = self._next, self.path / self._names[self._next]
            self._next += 1
            try:
                bgr = read_image(file)
            except UserError as error:
                self.warning = f"Skipped: {error}"
                continue
            check_size(file, bgr.shape[1], bgr.shape[0])
            return Frame(bgr, index / self.fps, index)
        return None

    def seek(self, index: int) -> None:
        self._next = max(index, 0)

    def close(self) -> None:
        """No file stays open."""


def _by_number(name: str) -> list[str | int]:
    """Puts 2 before 10."""
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", name.casefold())]
