"""The one reader of the live camera. It tracks on a thread of its own, whichever screen is shown."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from gesture_solitaire.app.loop import Loop
from gesture_solitaire.app.pipeline import HandPipeline, NoPicture, Restart, TrackingResult, restarted
from gesture_solitaire.app.tuning import tuning_for
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.capture.camera import Camera
from gesture_solitaire.capture.source import Source, State, Status
from gesture_solitaire.gestures.tuning import Tuning
from gesture_solitaire.saved.store import Store
from gesture_solitaire.table.inputs import CameraFound, Notice
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.ui.window import Closed

POLL_S = 0.1
REPORT_SILENCE_S = 3.0
"""For this long a silent camera is reported at every poll, so that the hand's hold on its cards times out."""
LONGEST_BACKLOG = 10
"""While the loop is held up, as when Windows drags a window, further frames go untracked."""
CAMERA_OFF = "The camera is off. Play with the mouse or the keys."
CAMERA_ASLEEP = "The camera is asleep. Press a key or move the mouse to wake it."


class Tracking:
    """Posts a `TrackingResult` to the loop for each frame. Frames may be skipped, but results are not.

    One camera is open at a time: two on one USB hub can starve each other.
    """

    def __init__(self, loop: Loop, store: Store, profile: Profile, is_recording: bool = False) -> None:
        """It follows the settings in `store` as they change."""
        self.profile = profile
        self.source: Source | None = None
        """The camera that is chosen, even while it sleeps."""
        self.camera: Camera | None = None
        self.status = HandStatus()
        """Of the newest result, which may not have reached the screen yet."""
        self.is_carrying = False
        """The screen sets this while a card is held."""
        self._loop = loop
        self._store = store
        self._is_recording = is_recording
        self._thread = ThreadPoolExecutor(1, "tracking")
        self._work: Future[None] | None = None
        self._stopped = threading.Event()

    @property
    def is_live(self) -> bool:
        return self.camera is not None and self.camera.status.is_live

    def use_camera(self, source: Source | None) -> None:
        if self.camera is None or source is not self.source:
            self._close_camera()
            self.source, self.camera = source, Camera(source, self._loop.now_s) if source else None
            self.restart()

    def use_profile(self, profile: Profile) -> None:
        before, self.profile = self.profile, profile
        if replace(before, name=profile.name) != profile:
            self.restart()

    def sleep(self) -> None:
        """Release the camera until `wake`."""
        self._close_camera()
        self.restart()

    def wake(self) -> None:
        self.use_camera(self.source)

    def restart(self) -> None:
        """The next result that the loop delivers is a `Restart`."""
        self._stop()
        self._loop.withdraw(TrackingResult)
        profile = replace(self.profile, name="")  # recordings get passed around
        self._publish(restarted(Restart(profile)))
        if self.camera:
            self._work = self._thread.submit(self._track, self.camera, self.source, profile)
            # A fault closes the game in the usual way, which saves it, and is raised by `close`.
            self._work.add_done_callback(lambda work: self._loop.post(Closed()) if work.exception() else None)
            return
        message = CAMERA_ASLEEP if self.source else CAMERA_OFF
        self._publish(TrackingResult(NoPicture(self._loop.now_s(), message), [], HandStatus(message=message)))
        if self.source is None:
            self._loop.post(CameraFound(False))

    def close(self) -> None:
        with self._thread:
            self._close_camera()

    def _close_camera(self) -> None:
        self._stopped.set()
        if camera := self.camera:
            self.camera = None
            camera.close()
        self._stop()

    def _stop(self) -> None:
        self._stopped.set()
        if work := self._work:
            self._work = None
            work.result()
        self._stopped.clear()

    def _publish(self, result: TrackingResult) -> None:
        self.status = result.status
        self._loop.post(result)

    def _track(self, camera: Camera, source: Source | None, profile: Profile) -> None:
        loop, pipeline = self._loop, HandPipeline(profile, self._is_recording)
        known, changed_s, was_ever_live = Status(State.CONNECTING, ""), 0.0, False
        tuned: Tuning | None = None
        while not self._stopped.is_set():
            frame = camera.next_frame(POLL_S)
            status, now_s = camera.status, loop.now_s()
            tuning = tuning_for(self._store.settings, source)
            tuning = replace(tuning, is_carrying=self.is_carrying and not tuning.trigger.uses_grip)
            if tuning != tuned:
                self._publish(pipeline.process(tuned := tuning))
            if status != known:
                if known.is_live and not status.is_live:
                    loop.post(Notice(f"{status.message} The mouse still works."))
                elif not was_ever_live and status.state is not State.CONNECTING:
                    was_ever_live = status.is_live
                    loop.post(CameraFound(was_ever_live))
                known, changed_s = status, now_s
            if frame and status.is_live and loop.backlog < LONGEST_BACKLOG:
                result = pipeline.process(frame)
                message = status.message or result.status.message
                self._publish(replace(result, status=replace(result.status, message=message)))
            elif not status.is_live and now_s - changed_s < REPORT_SILENCE_S:
                self._publish(pipeline.process(NoPicture(now_s, status.message)))
