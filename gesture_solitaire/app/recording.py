"""What a recording holds besides its frames: how the game began, and every other input."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

import msgspec

from gesture_solitaire.app.pipeline import NoPicture, Restart
from gesture_solitaire.capture.recording import Recording
from gesture_solitaire.gestures.tuning import Tuning
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import format_line
from gesture_solitaire.pointer import PointerEvent, Trigger
from gesture_solitaire.saved.saved_game import SavedGame, describe
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.storage import Seconds
from gesture_solitaire.table import inputs
from gesture_solitaire.table.table import EDITION, Table

USUAL_SIZE = (1280, 800)
Side = Annotated[int, msgspec.Meta(ge=1, le=16384)]


@dataclass(frozen=True)
class Opening:
    game: SavedGame
    settings: Settings
    size: tuple[Side, Side]
    is_kiosk: bool = False
    edition: int = 1
    """Of the table's buttons and keys."""

    def __post_init__(self) -> None:
        self.game.game  # noqa: B018 (refuses impossible moves)

    @classmethod
    def of(
        cls, game: Game, settings: Settings, size: tuple[int, int] = USUAL_SIZE, elapsed_s: float = 0.0
    ) -> Self:
        # Recordings get passed around.
        unnamed = replace(settings, camera_name=None, profile_name=None, mountings=())
        return cls(describe(game, elapsed_s, id="", begun=False), unnamed, size, edition=EDITION)

    def table(self) -> Table:
        return Table(
            self.game.game, self.settings, self.size, self.game.elapsed_s, self.is_kiosk, self.edition
        )


@dataclass(frozen=True)
class _StoredOpening:
    settings: dict[str, Any]


def opening_of(recording: Recording) -> Opening | None:
    """None unless it is of a game. One from version 1 gets the settings under which it plays as it did."""
    opening, stored = recording.header(Opening), recording.header(_StoredOpening)
    if opening and stored and "dwell" in stored.settings:
        trigger = Trigger.DWELL if stored.settings["dwell"] else Trigger.FIST
        return replace(opening, settings=replace(opening.settings, trigger=trigger, click_asks=False))
    return opening


@dataclass(frozen=True)
class Ending:
    """Where the game stood when recording stopped, so that a replay can tell if it has gone astray."""

    deal: int
    moves: str

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.deal, format_line(game.moves))


type Entry = inputs.Input | NoPicture | Restart | Tuning | Ending

_KINDS: dict[str, type] = {
    "PointerEvent": PointerEvent,
    "Key": inputs.Key,
    "Tick": inputs.Tick,
    "Resize": inputs.Resize,
    "Advised": inputs.Advised,
    "Deal": inputs.Deal,
    "Tallied": inputs.Tallied,
    "CameraFound": inputs.CameraFound,
    "Notice": inputs.Notice,
    "Shown": inputs.Shown,
    "Minimised": inputs.Minimised,
    "Configured": inputs.Configured,
    "Blind": NoPicture,
    "Afresh": Restart,
    "Tuning": Tuning,
    "Ending": Ending,
}
"""The tags are part of the stored format, so they stay as they are when a class is renamed."""
_TAGS = {kind: tag for tag, kind in _KINDS.items()}


def to_fields(entry: Entry) -> dict[str, Any]:
    return {"kind": _TAGS[type(entry)], **msgspec.to_builtins(entry)}


def from_fields(fields: Any) -> Entry:
    """Raises ValueError for anything that `to_fields` could not have written."""
    name = msgspec.convert(fields, dict[str, Any]).get("kind")
    if str(name) not in _KINDS:
        raise ValueError(f"{name!r} is not a kind of input")
    entry: Entry = msgspec.convert(fields, _KINDS[str(name)], str_keys=True)
    msgspec.convert(getattr(entry, "time_s", 0), Seconds)
    if isinstance(entry, inputs.Resize):
        msgspec.convert(entry.size, tuple[Side, Side])
    return entry
