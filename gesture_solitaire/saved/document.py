"""One of the player's files, handled so that no trouble with it stops the game or destroys anything."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from filelock import FileLock

from gesture_solitaire import storage

VERSION = 1
LOCK_WAIT_S = 2.0
"""Another copy of the game holds the lock for a few milliseconds, unless it is frozen."""


@dataclass
class Document[T]:
    path: Path
    kind: type[T]
    subject: str
    """What messages call it, such as "settings"."""
    report: Callable[[str], None]
    _unsaved: list[Callable[[T | None], T]] = field(default_factory=list)

    def load(self, check: Callable[[T], object] = lambda _: None) -> T | None:
        """None if there is nothing usable. `check` raises ValueError for content that makes no sense."""
        try:
            return self._read(check)
        except storage.NewerFileError:
            self._report_newer()
        except OSError as error:
            self.report(f"Your {self.subject} could not be loaded from {self.path}: {_cause(error)}.")
        return None

    def save(self, change: Callable[[T | None], T], supersedes: bool = False) -> None:
        """Apply a change to what the file holds now, since another copy of the game may have written it."""
        self._unsaved = [change] if supersedes else [*self._unsaved, change]
        self.retry()

    def retry(self) -> None:
        """Write the changes that could not be written before, if any."""
        if not self._unsaved:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(".writing.lock"), timeout=LOCK_WAIT_S):
                storage.remove_leftovers(self.path)
                content = self._read(lambda _: None)
                for change in self._unsaved:
                    content = change(content)
                storage.write_document(self.path, content, VERSION)
            self._unsaved = []
        except storage.NewerFileError:
            self._report_newer()
        except OSError as error:
            self.report(f"Your {self.subject} could not be saved in {self.path.parent}: {_cause(error)}.")

    def _read(self, check: Callable[[T], object]) -> T | None:
        try:
            content = storage.read_document(self.path, self.kind, VERSION)
            check(content)
        except FileNotFoundError:
            return None
        except (storage.DamagedFileError, ValueError) as error:
            self._set_aside(error.__cause__ or error)
            return None
        return content

    def _set_aside(self, cause: BaseException) -> None:
        names = (self.path.with_suffix(f".damaged-{number}.json") for number in count(1))
        aside = self.path.rename(next(name for name in names if not name.exists()))
        self.report(f"Your {self.subject} could not be read ({cause}). The file was set aside as {aside}.")

    def _report_newer(self) -> None:
        self.report(
            f"{self.path} is from a newer version of Gesture Solitaire. "
            f"It is left alone, so your {self.subject} will not be saved."
        )


def _cause(error: OSError) -> str:
    if isinstance(error, TimeoutError):
        return "another copy of the game is in the way"
    return (error.strerror or str(error)).lower()
