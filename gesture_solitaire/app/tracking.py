"""Watches a live camera on a thread of its own, and posts what it sees to the loop."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

from gesture_solitaire.app.loop import Loop
from gesture_solitaire.app.watcher import Afresh, Blind, Seen, Watcher
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.capture.camera import Camera
from gesture_solitaire.capture.source import State, Status
from gesture_solitaire.table.inputs import CameraFound, Notice
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.ui.window import Closed

POLL_S = 0.1
BLIND_S = 3.0
"""For this long a silent camera is reported at every poll, which lets the hand's grip run out."""
LONGEST_BACKLOG = 10
"""While the loop is held up, as when Windows drags a window, further frames go untracked."""
NO_CAMERA = "The camera is off. Play with the mouse or the keys."


@contextmanager
def tracking(loop: Loop, camera: Camera | None, profile: Profile, is_recording: bool) -> Iterator[None]:
    """Frames may be skipped before the tracker, but nothing that it has seen is dropped within the block."""
    if camera is None:
        loop.post(CameraFound(False), Seen(Blind(loop.now_s(), NO_CAMERA), [], HandStatus(message=NO_CAMERA)))
        yield
        return
    stopped = threading.Event()
    with ThreadPoolExecutor(1, "tracking") as thread:
        work = thread.submit(_watch, loop, camera, replace(profile, name=""), is_recording, stopped)
        # A fault in tracking closes the game in the usual way, which saves it, and is raised below.
        work.add_done_callback(lambda done: loop.post(Closed()) if done.exception() else None)
        try:
            yield
        finally:
            stopped.set()
    loop.withdraw(Seen)  # it would make no sense to the next screen
    work.result()


def _watch(
    loop: Loop, camera: Camera, profile: Profile, is_recording: bool, stopped: threading.Event
) -> None:
    watcher = Watcher(is_recording=is_recording)
    loop.post(watcher.see(Afresh(profile)))
    known, changed_s, was_ever_live = Status(State.CONNECTING, ""), 0.0, False
    while not stopped.is_set():
        frame = camera.next_frame(POLL_S)
        status, now_s = camera.status, loop.now_s()
        if status != known:
            if known.is_live and not status.is_live:
                loop.post(Notice(f"{status.message} The mouse still works."))
            elif not was_ever_live and status.state is not State.CONNECTING:
                was_ever_live = status.is_live
                loop.post(CameraFound(was_ever_live))
            known, changed_s = status, now_s
        if frame and status.is_live and loop.backlog < LONGEST_BACKLOG:
            seen = watcher.see(frame)
            loop.post(
                replace(seen, status=replace(seen.status, message=status.message or seen.status.message))
            )
        elif not status.is_live and now_s - changed_s < BLIND_S:
            loop.post(watcher.see(Blind(now_s, status.message)))
