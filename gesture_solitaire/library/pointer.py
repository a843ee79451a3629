"""Frames in, pointer events out."""

from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import replace

from gesture_solitaire.app.pipeline import HandPipeline, NoPicture
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.gestures.tuning import USUAL_TUNING, Tuning
from gesture_solitaire.images import Image
from gesture_solitaire.library.sources import SourceName, read
from gesture_solitaire.library.stages import Stages
from gesture_solitaire.pointer import Action, CameraView, PointerEvent, Trigger
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.vision.hand import Hand, Stage
from gesture_solitaire.widgets.devices import Dwell
from gesture_solitaire.widgets.geometry import clamp
lazy from gesture_solitaire.calibration.profiles import Profiles
lazy from gesture_solitaire.saved.store import Store

WINDOW_WIDTHS = (10, 6.25)
"""The game's window in card widths, in which a dwell measures stillness."""


def load_profile(name: str) -> Profile:
    """One that `gesture-solitaire calibrate` made. Raises UserError if there is none of that name."""
    return Profiles(Store(None)).named(name)


class HandPointer:
    """The game's hand control, without the game. The same frames and times always give the same events."""

    def __init__(
        self,
        profile: Profile | str | None = None,
        *,
        view: CameraView | str | None = None,
        trigger: Trigger | str | None = None,
        tuning: Tuning = USUAL_TUNING,
        without: Iterable[Stage | str] = (),
    ) -> None:
        """`view` and `trigger` take the place of those in `tuning`."""
        self.is_key_down = False
        """For the key trigger: keep it in step with your own key, button or pedal."""
        self.is_pressed = False
        """From a press until its release or cancel."""
        view = CameraView(view) if view else tuning.view
        self._tuning = replace(tuning, view=view, trigger=Trigger(trigger or tuning.trigger))
        self._pipeline = HandPipeline(
            load_profile(profile) if isinstance(profile, str) else profile,
            tuning=self._tuning,
            without=Stage.named(without),
        )
        self._status, self._time_s = HandStatus(), 0.0
        self._stages: Stages | None = None
        self._latest: PointerEvent | None = None
        """None while no hand has the pointer."""
        self._dwell = Dwell()

    @property
    def hand(self) -> Hand | None:
        """In the latest frame."""
        return self._status.hand

    @property
    def trouble(self) -> str:
        """A sentence on why tracking is poor or the camera is silent, or else empty."""
        return self._status.message

    @property
    def without(self) -> set[Stage]:
        """The stages that are switched off. Change the set between frames."""
        return self._pipeline.without

    @property
    def stages(self) -> Stages | None:
        """Of the latest frame, if there was one."""
        if self._stages is None and (frame := self._status.frame) is not None:
            self._stages = Stages.of(self._pipeline.tracker, frame, self._time_s, self.hand)
        return self._stages

    def update(self, frame_bgr: Image | None, time_s: float) -> list[PointerEvent]:
        """Give it every frame in order, in 8-bit BGR, and None while your camera gives none."""
        if frame_bgr is None:
            return self.process(NoPicture(time_s, ""))
        return self.process(Frame(frame_bgr, time_s, 0))

    def events(self, source: SourceName = None) -> Generator[PointerEvent]:
        """From a camera's index, name or address, or from a video. Leaving the loop releases the camera."""
        with closing(self.frames(source)) as frames:
            for events in frames:
                yield from events

    def frames(self, source: SourceName = None) -> Generator[list[PointerEvent]]:
        """Like `events`, but a list for each frame, so that your loop also turns while there is no hand."""
        with closing(read(source)) as items:
            yield from map(self.process, items)
        if self._latest:  # the video has ended
            yield self._completed(replace(self._latest, action=Action.CANCEL))

    def process(self, item: Frame | NoPicture) -> list[PointerEvent]:
        """`update`, for this package's own sources."""
        result = self._pipeline.process(item)
        self._status, self._time_s, self._stages = result.status, item.time_s, None
        return [each for event in result.events for each in self._completed(event)]

    def _completed(self, event: PointerEvent) -> list[PointerEvent]:
        """With what the game leaves to its widgets: the window's edges, and the dwell and key triggers."""
        if event.action is Action.CANCEL:
            latest, self._latest, self._dwell, self.is_pressed = self._latest, None, Dwell(), False
            return [replace(event, position=latest.position)] if latest else []
        x, y = (clamp(share, 0.0, 1.0) for share in event.position)
        event = self._latest = replace(event, position=(x, y))
        match self._tuning.trigger:
            case Trigger.DWELL:
                at = x * WINDOW_WIDTHS[0], y * WINDOW_WIDTHS[1]
                is_toggled = self._dwell.fires(at, "anywhere", event.time_s, shakiness=event.shakiness)
            case Trigger.KEY:
                is_toggled = self.is_key_down != self.is_pressed
            case _:
                self.is_pressed ^= event.action is not Action.MOVE
                return [event]
        if not is_toggled:
            return [event]
        self.is_pressed = not self.is_pressed
        return [replace(event, action=Action.PRESS if self.is_pressed else Action.RELEASE), event]
