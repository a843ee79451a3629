"""A folder of numbered pictures, read as a video."""

import re
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from statistics import median

from gesture_solitaire.capture.footage import Footage, check_size
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.errors import UserError
from gesture_solitaire.images import PICTURE_SUFFIXES, UNREADABLE_SUFFIXES, read_image

NOTES = {".csv", ".db", ".ini", ".json", ".jsonl", ".log", ".md", ".txt", ".xml", ".xmp", ".yaml", ".yml"}
"""Files that are expected beside pictures, and cannot be frames."""
NAMED = 5
# A fraction ends its run of digits and dots: 0.033 has one, and so has the time 12.00.59.5, but not 1.2.10.
_DECIMAL = re.compile(r"((?:(?<![\d.,])|(?<=\D[.,])|(?<=\d\.\d\d\.))\d+[.,]\d+(?![.,]?\d)|\d+)")
_WHOLE = re.compile(r"(\d+)")

type Key = list[str | Decimal]


class PictureFolder(Footage):
    """A picture that cannot be read keeps its number, so that later frames still match their labels."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Hidden files include the `._1.jpg` companions that macOS leaves on shared disks.
        files = sorted(
            f for f in path.iterdir() if not f.name.startswith(".") and f.suffix.lower() not in NOTES
        )
        pictures = {file.stem: file for file in files if file.suffix.lower() in UNREADABLE_SUFFIXES}
        pictures |= {file.stem: file for file in files if file.suffix.lower() in PICTURE_SUFFIXES}
        if not pictures:
            raise UserError(f"{path} is a folder with no pictures in it.")
        keys = _keys(list(pictures))
        stems = sorted(pictures, key=lambda stem: keys[stem])
        self._files = [pictures[stem] for stem in stems]
        self.frame_count = len(stems)
        self._times_s = _named_times_s([keys[stem] for stem in stems]) or [
            n / self.fps for n in range(len(stems))
        ]
        if len(stems) > 1:
            self.fps = (len(stems) - 1) / self._times_s[-1]
        self._name_patterns = {tuple(keys[stem][::2]): pictures[stem].name for stem in reversed(stems)}
        self._skipped = {
            file.name
            for file in files
            if file.suffix.lower() not in PICTURE_SUFFIXES or pictures[file.stem] != file
        }
        self._next = 0
        self._update_warning()
        if self.read() is None:
            raise UserError(f"None of the pictures in {path} can be read. {self.warning}")
        self.seek(0)

    def read(self) -> Frame | None:
        while self._next < len(self._files):
            index, file = self._next, self._files[self._next]
            self._next += 1
            try:
                bgr = read_image(file)
            except UserError:
                self._skipped.add(file.name)
                self._update_warning()
                continue
            check_size(file, bgr.shape[1], bgr.shape[0])
            return Frame(bgr, self._times_s[index], index)
        return None

    def seek(self, index: int) -> None:
        self._next = max(index, 0)

    def close(self) -> None:
        """No file stays open."""

    def _update_warning(self) -> None:
        sentences = []
        if self._skipped:
            names = _some(sorted(self._skipped))
            sentences.append(f"Skipped in {self.path}, as repeats or not pictures that can be read: {names}.")
        if any(Path(name).suffix.lower() in UNREADABLE_SUFFIXES for name in self._skipped):
            sentences.append("Convert such pictures to JPEG or PNG.")
        if len(self._name_patterns) > 1:
            names = _some(sorted(self._name_patterns.values()))
            sentences.append(
                f"The names in {self.path} differ in more than a number, so check the order: {names}."
            )
        self.warning = " ".join(sentences) or None


def _some(names: list[str]) -> str:
    return ", ".join(names[:NAMED]) + (f" and {len(names) - NAMED} more" if len(names) > NAMED else "")


def _keys(stems: list[str]) -> dict[str, Key]:
    """Each name as text and numbers by turns, so that 2 comes before 10, and 0.033 before 0.1."""
    fractions = [
        part
        for stem in stems
        for number in _DECIMAL.findall(stem)
        for part in re.findall(r"[.,](\d+)", number)
    ]
    # Beside 1.9, a fraction would be written 1.1: 1.10 is the tenth picture of take 1.
    are_counts = len(set(map(len, fractions))) > 1 and any(re.fullmatch(r"\d+0", part) for part in fractions)
    keys = {stem: (_WHOLE if are_counts else _DECIMAL).split(stem.casefold()) for stem in stems}
    return {
        stem: [Decimal(part.replace(",", ".")) if place % 2 else part for place, part in enumerate(parts)]
        for stem, parts in keys.items()
    }


def _named_times_s(keys: list[Key]) -> list[float] | None:
    """From the first, if the names differ only in a number of seconds that suits a video."""
    changing = [column for column in zip(*keys, strict=False) if len(set(column)) > 1]
    if len(changing) != 1 or isinstance(changing[0][0], str):
        return None
    times_s = [float(time_s - changing[0][0]) for time_s in changing[0]]
    gaps_s = [later - earlier for earlier, later in pairwise(times_s)]
    return times_s if min(gaps_s) > 0 and 1 / 70 < median(gaps_s) < 1 else None
