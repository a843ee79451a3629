"""What videos, folders of pictures and recordings have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.errors import UserError
from gesture_solitaire.limits import MAX_FRAME_SIDE_PX

USUAL_FPS = 30.0


class Footage(ABC):
    """Stored frames, read one at a time. Iterating goes on from the current place."""

    path: Path
    fps: float = USUAL_FPS
    """The nominal rate. Only a frame's own time is exact."""
    frame_count: int | None = None
    """For progress bars: containers misstate it, or leave it out."""
    warning: str | None = None
    """A sentence on what is wrong with the file, if anything. Show it after reading."""

    @abstractmethod
    def read(self) -> Frame | None:
        """The next frame, or None at the end."""

    @abstractmethod
    def seek(self, index: int) -> None:
        """Make this frame the next to be read."""

    @abstractmethod
    def close(self) -> None: ...

    def __iter__(self) -> Iterator[Frame]:
        return iter(self.read, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def check_size(path: Path, width: float, height: float) -> None:
    if max(width, height) > MAX_FRAME_SIDE_PX:
        size = f"{width:.0f}x{height:.0f}"
        raise UserError(f"{path} is {size}; the limit is {MAX_FRAME_SIDE_PX} pixels a side.")
