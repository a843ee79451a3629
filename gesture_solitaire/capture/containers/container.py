"""What the three containers share."""

import os
from abc import ABC, abstractmethod
from typing import IO


class Container(ABC):
    def __init__(self, file: IO[bytes], width: int, height: int) -> None:
        self._file = file
        self._width, self._height = width, height
        self._start()

    @abstractmethod
    def _start(self) -> None: ...

    @abstractmethod
    def add(self, jpeg: bytes, time_s: float) -> int:
        """Show a picture this long after the first. Returns the offset of its bytes in the file."""

    def finish(self) -> None:  # noqa: B027
        """Write whatever helps players to seek."""

    def _append(self, data: bytes) -> int:
        offset = self._file.tell()
        self._file.write(data)
        return offset

    def _overwrite(self, offset: int, data: bytes) -> None:
        self._file.seek(offset)
        self._file.write(data)
        self._file.seek(0, os.SEEK_END)
