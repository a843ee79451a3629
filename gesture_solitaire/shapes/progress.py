"""A bar on standard error, for work that turns out to be long."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def progress(items: Iterable[T], doing: str) -> Iterable[T]:
    return tqdm(items, doing, unit=" shapes", delay=0.5, leave=False, disable=None)
