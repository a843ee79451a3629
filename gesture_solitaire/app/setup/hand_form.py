"""A form that the hand can work too."""

from dataclasses import replace

from gesture_solitaire.app.loop import FRAME_S
from gesture_solitaire.app.watcher import Blind, Watcher
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.capture.camera import Camera
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.ui.setup.form import Form


class HandForm(Form):
    def __init__(
        self, camera: Camera | None, profile: Profile | None, settings: Settings, table: Frame | None = None
    ) -> None:
        """With a picture of the empty `table`, a hand that is already in view is found at once."""
        super().__init__()
        self.dwells = settings.dwell
        self._profile = profile
        self._table = table
        self.watch(camera)

    def watch(self, camera: Camera | None) -> None:
        self.camera, self._watcher = camera, Watcher(self._profile)
        self.status, self.hand_at = HandStatus(), None

    def advance(self, now_s: float) -> float:
        assert self.camera
        frame, status = self.camera.next_frame(0), self.camera.status
        if frame and self._table:
            self._watcher.see(replace(self._table, time_s=frame.time_s - 0.01))
            self._table = None
        if sight := frame if status.is_live else Blind(now_s, status.message):
            seen = self._watcher.see(sight)
            self.status = replace(seen.status, message=seen.status.message or status.message)
            for event in seen.events:
                self.point(event)
        return now_s + FRAME_S
