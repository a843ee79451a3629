"""One of the player's files, handled so that no trouble with it stops the game or destroys anything."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from gesture_solitaire import storage

VERSION = 1


@dataclass
class Document[T]:
    folder: Path
    name: str
    subject: str
    """What messages call it, such as "settings"."""
    parse: Callable[[dict[str, object]], tuple[T, list[str]]]
    """Gives the content and the reasons why any field was passed over, or raises ValueError."""
    report: Callable[[str], None]
    failure: str = ""
    """Why the latest changes are not on disk, for as long as they are not."""
    _unsaved: list[Callable[[T | None], T]] = field(default_factory=list)

    @property
    def path(self) -> Path:
        return self.folder / self.name

    def load(self, check: Callable[[T], object] = bool) -> T | None:
        """None if there is nothing usable. `check` raises ValueError for content that makes no sense."""
        try:
            return self._read(check)
        except storage.NewerFileError:
            self.report(self._is_newer())
        except OSError as error:
            self.report(f"Your {self.subject} could not be loaded from {self.path}: {_cause(error)}.")
        return None

    def change(self, change: Callable[[T | None], T], supersedes: bool = False) -> None:
        """`write` applies it to what the file holds then, which another copy of the game may have written."""
        self._unsaved = [change] if supersedes else [*self._unsaved, change]

    def write(self) -> None:
        if not self._unsaved:
            return
        try:
            with storage.writing_lock(self.folder):
                self.path.parent.mkdir(mode=0o700, exist_ok=True)  # Windows too keeps other users out of this
                content = self._read(will_replace=True)
                for change in self._unsaved:
                    content = change(content)
                storage.write_document(self.path, content, VERSION)
            self._unsaved, self.failure = [], ""
        except storage.NewerFileError:
            self.failure = self._is_newer()
        except OSError as error:
            self.failure = f"Your {self.subject} could not be saved in {self.path.parent}: {_cause(error)}."

    def _read(self, check: Callable[[T], object] = bool, will_replace: bool = False) -> T | None:
        try:
            content, doubts = self.parse(storage.read_document(self.path, dict[str, object], VERSION))
            check(content)
        except FileNotFoundError:
            return None
        except (storage.DamagedFileError, ValueError) as error:
            aside = storage.patiently(lambda: self.path.rename(self._free_name()))
            cause = error.__cause__ or error
            self.report(
                f"Your {self.subject} could not be read ({cause}). The file was set aside as {aside}."
            )
            return None
        if doubts:
            self.report(f"In {self.path}, {'; '.join(doubts)}. The rest is in use.")
        if doubts and will_replace:  # what was typed is kept, once, however often the write is tried
            typed = self.path.read_bytes()
            if typed not in map(Path.read_bytes, self.path.parent.glob(f"{self.path.stem}.damaged-*")):
                storage.write_atomically(self._free_name(), typed)
        return content

    def _free_name(self) -> Path:
        names = (self.path.with_suffix(f".damaged-{number}.json") for number in count(1))
        return next(name for name in names if not name.exists())

    def _is_newer(self) -> str:
        return (
            f"{self.path} is from a newer version of Gesture Solitaire. "
            f"It is left alone, so your {self.subject} will not be saved."
        )


def _cause(error: OSError) -> str:
    if isinstance(error, TimeoutError):
        return "another copy of the game is in the way"
    return (error.strerror or str(error)).lower()
