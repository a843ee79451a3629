"""Whether a video file holds as many bytes as its container promises.

Frame counts cannot tell: they are wrong for whole files too, when the rate varies or the sound runs on.
"""

import os
from pathlib import Path

_MATROSKA = b"\x1a\x45\xdf\xa3"
_MP4_BOXES = (b"ftyp", b"moov", b"mdat", b"moof", b"free", b"wide", b"skip", b"uuid", b"meta", b"sidx")


def is_cut_short(path: Path) -> bool:
    """Steps from each outermost part of the file to the next. An unknown format counts as whole."""
    with path.open("rb") as file:
        size_of = {b"RIFF": _riff_size, _MATROSKA: _matroska_size}.get(file.read(4), _mp4_size)
        file_size = file.seek(0, os.SEEK_END)
        position = 0
        while position < file_size:
            file.seek(position)
            if not (size := size_of(file.read(16).ljust(16, b"\0"))):
                return False
            position += size
    return position > file_size


def _riff_size(head: bytes) -> int | None:
    if head[:4] != b"RIFF":
        return None
    return 8 + (int.from_bytes(head[4:8], "little") or 2**32)  # a writer that was killed leaves 0


def _mp4_size(head: bytes) -> int | None:
    if head[4:8] not in _MP4_BOXES:
        return None
    size = int.from_bytes(head[:4])
    return int.from_bytes(head[8:]) if size == 1 else size


def _matroska_size(head: bytes) -> int | None:
    """An identifier, then a size; the leading zeros of each give its length."""
    start = 9 - head[0].bit_length()
    length = 9 - head[start].bit_length()
    if start > 4 or length > 8:
        return None
    unknown = 2 ** (7 * length) - 1  # what browsers and other live writers put: step inside instead
    size = int.from_bytes(head[start : start + length]) & unknown
    return start + length + (0 if size == unknown else size)
