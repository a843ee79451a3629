"""What a live camera must offer, and what can be wrong with it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import cv2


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
        """What to call it on screen. It never holds a password."""

    @property
    def remembered(self) -> str | None:
        """Text to store, from which `parse_source` finds it again; None if there is none that is safe."""

    def ask_permission(self) -> None:
        """Runs on the main thread before the first `open`."""

    def open(self) -> cv2.VideoCapture:
        """A capture with its first frame grabbed, or an UnavailableError. It may take seconds."""
