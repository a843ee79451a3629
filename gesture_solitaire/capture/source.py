"""What a live camera must offer, and what can be wrong with it."""

from collections.abc import Generator
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

lazy from gesture_solitaire.images import Image


class State(StrEnum):
    CONNECTING = "connecting"
    WORKING = "working"
    SLOW = "slow"
    FROZEN = "frozen"
    MISSING = "missing"
    UNPLUGGED = "unplugged"
    BUSY = "busy"
    REFUSED = "refused"


@dataclass(frozen=True)
class Status:
    state: State
    message: str
    """A sentence for the player, empty while all is well."""

    @property
    def is_live(self) -> bool:
        """Fresh pictures are arriving, so a hand in them can be trusted."""
        return self.state in (State.WORKING, State.SLOW)


class UnavailableError(Exception):
    """The camera cannot be opened just now."""

    def __init__(self, state: State, message: str) -> None:
        super().__init__(message)
        self.status = Status(state, message)


class Source(Protocol):
    """A camera that has been chosen, whether or not it is there."""

    @property
    def label(self) -> str:
        """What to call it on screen. It never holds a secret."""

    @property
    def remembered(self) -> str | None:
        """Text from which `parse_source` finds it again. It may hold a secret: only `Store` may have it."""

    def pictures(self) -> Generator[Image | None]:
        """Opens the camera, or raises UnavailableError, and yields until it is lost. Closing releases it.

        None stands for a damaged picture, or a wait for one that did not come.
        """
