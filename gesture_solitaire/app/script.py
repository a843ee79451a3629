"""What a recording holds besides its frames: how the game began, and every other input."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Self, get_args

import msgspec

from gesture_solitaire.app.watcher import Afresh, Blind
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import format_line
from gesture_solitaire.saved.saved_game import SavedGame, describe
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.storage import Seconds
from gesture_solitaire.table.inputs import Input, Resize
from gesture_solitaire.table.table import Table

USUAL_SIZE = (1280, 800)
Side = Annotated[int, msgspec.Meta(ge=1, le=16384)]


@dataclass(frozen=True)
class Opening:
    game: SavedGame
    settings: Settings
    size: tuple[Side, Side]

    def __post_init__(self) -> None:
        self.game.game  # noqa: B018 (refuses impossible moves)

    @classmethod
    def of(
        cls, game: Game, settings: Settings, size: tuple[int, int] = USUAL_SIZE, elapsed_s: float = 0.0
    ) -> Self:
        unnamed = replace(settings, camera_name=None, profile_name=None)  # recordings get passed around
        return cls(describe(game, elapsed_s, id="", begun=False), unnamed, size)

    def table(self) -> Table:
        return Table(self.game.game, self.settings, self.size, self.game.elapsed_s)


@dataclass(frozen=True)
class Ending:
    """Where the game stood when recording stopped, so that a replay can tell if it has gone astray."""

    deal: int
    moves: str

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.deal, format_line(game.moves))


Entry = Input | Blind | Afresh | Ending
_KINDS = {kind.__name__: kind for kind in get_args(Entry)}


def to_fields(entry: Entry) -> dict[str, Any]:
    return {"kind": type(entry).__name__, **msgspec.to_builtins(entry)}


def from_fields(fields: Any) -> Entry:
    """Raises ValueError for anything that `to_fields` could not have written."""
    name = msgspec.convert(fields, dict[str, Any]).get("kind")
    if str(name) not in _KINDS:
        raise ValueError(f"{name!r} is not a kind of input")
    entry: Entry = msgspec.convert(fields, _KINDS[str(name)], str_keys=True)
    msgspec.convert(getattr(entry, "time_s", 0), Seconds)
    if isinstance(entry, Resize):
        msgspec.convert(entry.size, tuple[Side, Side])
    return entry
