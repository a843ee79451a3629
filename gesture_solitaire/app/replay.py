"""Footage takes the camera's place. It needs no window, and touches none of the player's files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from gesture_solitaire.app.pipeline import CameraInput, HandPipeline, Restart
from gesture_solitaire.app.recording import Ending, Entry, Opening, from_fields, opening_of
from gesture_solitaire.app.session import Session
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.capture.footage import Footage
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.recording import Recording
from gesture_solitaire.errors import UserError
from gesture_solitaire.gestures.tuning import Tuning
from gesture_solitaire.klondike.deals import FIRST_DEAL, LAST_DEAL
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.pointer import CameraView
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.table.effects import DealWanted
from gesture_solitaire.table.inputs import Deal
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.vision.hand import Stage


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
        view: CameraView | None = None,
        without: Iterable[Stage] = (),
    ) -> None:
        """A profile or a view takes the place of any that a recording holds."""
        self.without = set(without)
        """The tracker's stages that are switched off. It may be changed while playing."""
        self.footage = footage
        self.duration_s = (footage.frame_count or 0) / footage.fps
        """Roughly, and zero if the file does not say."""
        self.has_strayed = False
        """Played to its end, a recorded game did not finish with the recorded moves."""
        self._game: Recording | None = None
        if isinstance(footage, Recording) and (opening := opening_of(footage)):
            self._game = footage
            _check_agreement(footage, opening, deal, draw)
            times_s = (getattr(entry, "time_s", 0.0) for entry in footage.entries(from_fields))
            self.duration_s = max(footage.last_time_s, max(times_s, default=0.0))
        else:
            settings = Settings(draw=draw or 1)
            opening = Opening.of(Game(deal or FIRST_DEAL, settings.rules), settings)
        self._opening, self._profile = opening, profile
        self._view = view
        self.session, self.pipeline = Session(opening), self._new_pipeline()

    def play(self) -> Iterator[Moment]:
        """From the beginning. `session` and `pipeline` are as they stand after each moment."""
        self.session, self.pipeline = Session(self._opening), self._new_pipeline()
        status, time_s, is_told = HandStatus(), 0.0, False
        for item in self._items():
            if isinstance(item, Ending):
                self.has_strayed = item != Ending.of(self.session.table.game)
                continue
            if isinstance(item, CameraInput):
                result = self.pipeline.process(self._overruled(item))
                status, effects = result.status, self.session.handle(result)
            else:
                effects = self.session.handle(item)
            if not self._game and any(isinstance(effect, DealWanted) for effect in effects):
                self.session.handle(Deal(self.session.table.game.deal % LAST_DEAL + 1))
            time_s = max(time_s, getattr(item, "time_s", 0.0))
            is_told = isinstance(item, Frame) or status.frame is None
            if is_told:
                yield Moment(time_s, item if isinstance(item, Frame) else None, status)
        if not is_told:
            yield Moment(time_s, None, status)

    def _new_pipeline(self) -> HandPipeline:
        # A recorded game names its tuning, unless it is from before there were two views.
        view = self._view or (CameraView.DOWN if self._game else None)
        return HandPipeline(self._profile, tuning=Tuning(view), without=self.without)

    def _overruled(self, item: CameraInput) -> CameraInput:
        if self._view and isinstance(item, Tuning):
            return replace(item, view=self._view)
        return Restart(self._profile) if self._profile and isinstance(item, Restart) else item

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
