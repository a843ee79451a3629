"""Whether a video file holds as many bytes as its container promises.

Frame counts cannot tell: they are wrong for whole files too, when the rate varies or the sound runs on.
"""

import os
from pathlib import Path

_MATROSKA_IDS = (b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67")
_MP4_BOXES = (b"ftyp", b"moov", b"mdat", b"moof", b"free", b"wide", b"skip", b"uuid", b"meta", b"sidx")


def is_cut_short(path: Path) -> bool:
    with path.open("rb") as file:
        file_size = file.seek(0, os.SEEK_END)
        position = 0
        while position < file_size:
            file.seek(position)
            head = file.read(16)
            size = _riff_size(head) or _mp4_size(head) or _matroska_size(head)
            if not size:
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
    return int.from_bytes(head[8:16]) if size == 1 else size


def _matroska_size(head: bytes) -> int | None:
    if head[:4] not in _MATROSKA_IDS or len(head) < 12:
        return None
    length = 9 - head[4].bit_length()
    unknown = 2 ** (7 * length) - 1  # what browsers and other live writers put
    size = int.from_bytes(head[4 : 4 + length]) & unknown
    return None if size == unknown else 4 + length + size
