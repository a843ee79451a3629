"""Bars on standard error, for work that turns out to be long. They show only on a terminal."""

import sys
import threading
from collections.abc import Iterable

from tqdm import tqdm

# Its own lock is one between processes. That starts another Python, which complains after a kill.
tqdm.set_lock(threading.RLock())


def progress[T](items: Iterable[T], doing: str, unit: str = "shapes", total: int | None = None) -> tqdm[T]:
    """In a `with` block, the bar is wiped before any error is shown."""
    return tqdm(items, doing, total, unit=f" {unit}", delay=0.5, leave=False, disable=None)


def warn(sentence: str) -> None:
    """On standard error, above any bar."""
    tqdm.write(sentence, file=sys.stderr)
