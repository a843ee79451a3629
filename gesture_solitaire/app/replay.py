"""Footage takes the camera's place. It needs no window, and touches none of the player's files."""

from collections.abc import Iterator
from dataclasses import dataclass

from gesture_solitaire.app.pipeline import Pipeline
from gesture_solitaire.app.script import Ending, Entry, Opening, from_fields
from gesture_solitaire.app.watcher import Afresh, Sight, Watcher
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.capture.footage import Footage
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.recording import Recording
from gesture_solitaire.errors import UserError
from gesture_solitaire.klondike.deals import FIRST_DEAL, LAST_DEAL
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.table.effects import DealWanted
from gesture_solitaire.table.inputs import Deal
from gesture_solitaire.ui.hand_status import HandStatus


@dataclass(frozen=True)
class Moment:
    """The replay has just played a frame, or an input that came while there were none."""

    time_s: float
    frame: Frame | None
    status: HandStatus


class Replay:
    """A recorded game is played as it was. Any other footage gets a fresh deal and the usual settings."""

    def __init__(
        self,
        footage: Footage,
        deal: int | None = None,
        draw: int | None = None,
        profile: Profile | None = None,
    ) -> None:
        """A profile takes the place of any that a recording holds."""
        self.footage = footage
        self.duration_s = (footage.frame_count or 0) / footage.fps
        """Roughly, and zero if the file does not say."""
        self.has_strayed = False
        """Played to its end, a recorded game did not finish with the recorded moves."""
        self._game: Recording | None = None
        if isinstance(footage, Recording) and (opening := footage.header(Opening)):
            self._game = footage
            _check_agreement(footage, opening, deal, draw)
            times_s = (getattr(entry, "time_s", 0.0) for entry in footage.entries(from_fields))
            self.duration_s = max(footage.last_time_s, max(times_s, default=0.0))
        else:
            settings = Settings(draw=draw or 1)
            opening = Opening.of(Game(deal or FIRST_DEAL, settings.rules), settings)
        self._opening, self._profile = opening, profile
        self.pipeline, self.watcher = Pipeline(opening), Watcher(self._profile)

    def play(self) -> Iterator[Moment]:
        """From the beginning. `pipeline` and `watcher` are as they stand after each moment."""
        self.pipeline, self.watcher = Pipeline(self._opening), Watcher(self._profile)
        status, time_s, is_told = HandStatus(), 0.0, False
        for item in self._items():
            if isinstance(item, Ending):
                self.has_strayed = item != Ending.of(self.pipeline.table.game)
                continue
            if isinstance(item, Sight):
                seen = self.watcher.see(self._overruled(item))
                status, effects = seen.status, self.pipeline.handle(seen)
            else:
                effects = self.pipeline.handle(item)
            if not self._game and any(isinstance(effect, DealWanted) for effect in effects):
                self.pipeline.handle(Deal(self.pipeline.table.game.deal % LAST_DEAL + 1))
            time_s = max(time_s, getattr(item, "time_s", 0.0))
            is_told = isinstance(item, Frame) or status.frame is None
            if is_told:
                yield Moment(time_s, item if isinstance(item, Frame) else None, status)
        if not is_told:
            yield Moment(time_s, None, status)

    def _overruled(self, sight: Sight) -> Sight:
        return Afresh(self._profile) if self._profile and isinstance(sight, Afresh) else sight

    def _items(self) -> Iterator[Frame | Entry]:
        if self._game:
            return self._game.items(from_fields)
        self.footage.seek(0)
        return iter(self.footage)


def _check_agreement(footage: Footage, opening: Opening, deal: int | None, draw: int | None) -> None:
    game = opening.game
    if deal not in (None, game.deal) or draw not in (None, game.draw):
        advice = "Leave out --deal and --draw."
        raise UserError(f"{footage.path} is a recording of deal {game.deal}, draw {game.draw}. {advice}")
