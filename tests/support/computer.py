"""A stand-in for each system's cameras, with the habits of OpenCV's real back ends."""

import platform
import threading
import time
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import numpy as np

from gesture_solitaire.capture import camera, devices
from tests.support.mjpeg import numbered_picture

WAIT_S = 0.3
"""How long a back end waits for a frame: really 1 s, or 10."""
RUBBISH = 0xFFFF
"""The number read from unfilled memory."""


class Computer:
    def __init__(self, folder, monkeypatch):
        self.system = "Linux"
        self.names = ["Lid Camera", "Desk Cam"]
        self.folder = folder
        self.failing_backends = set()
        self.warm_up_s = 0
        self.is_stalled = self.is_grey = False
        self.reads_return = threading.Event()
        self.reads_return.set()
        self.macos_permission, self.macos_prompts = 3, 0
        self.captures = []
        self.crashes = []
        permission = SimpleNamespace(
            authorizationStatusForMediaType_=lambda _: self.macos_permission,
            requestAccessForMediaType_completionHandler_=self._prompt,
        )
        framework = SimpleNamespace(AVCaptureDevice=permission, AVMediaTypeVideo="vide")
        monkeypatch.setitem(vars(devices), "AVFoundation", framework)
        monkeypatch.setattr(platform, "system", lambda: self.system)
        monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", self.enumerate)
        monkeypatch.setattr(cv2, "VideoCapture", lambda *arguments: Capture(self, *arguments))
        monkeypatch.setattr(camera, "RETRY_DELAYS_S", (0.01,))
        monkeypatch.setattr(devices, "TIME_OUT_S", 0.9 * WAIT_S)
        devices._ask_macos_permission.cache_clear()

    def names_in(self, backend):
        return self.names[::-1] if backend == cv2.CAP_MSMF else self.names

    def enumerate(self, backend):
        cameras = enumerate(self.names_in(backend))
        return [SimpleNamespace(index=index, name=name, path=self.folder / name) for index, name in cameras]

    def _prompt(self, kind, on_answer):
        self.macos_prompts += 1


class Capture:
    def __init__(self, computer, index, backend, at_opening=()):
        self.computer, self.backend = computer, backend
        self.name = dict(enumerate(computer.names_in(backend))).get(index)
        self.opened_by, self.released_by = threading.current_thread(), None
        self.settings = list(at_opening[::2])
        self.count = self.starts = 0
        if any(other.name == self.name and not other.released_by for other in computer.captures):
            computer.crashes.append(f"{self.name} was opened twice")
        computer.captures.append(self)
        self._start()

    def set(self, name, value):
        self.settings.append(name)
        if self.backend == cv2.CAP_DSHOW:
            self._start()

    def grab(self):
        self.computer.reads_return.wait()
        if self.name not in self.computer.names or self.backend in self.computer.failing_backends:
            return False
        return self.backend == cv2.CAP_DSHOW or self._wait_for_frame()  # DirectShow waits in `retrieve`

    def retrieve(self):
        if self.backend == cv2.CAP_DSHOW and not self._wait_for_frame():
            return False, numbered_picture(RUBBISH)
        picture = numbered_picture(self.count)
        return True, np.ascontiguousarray(picture[..., 0]) if self.computer.is_grey else picture

    def read(self):
        return (True, self.retrieve()[1]) if self.grab() else (False, None)

    def release(self):
        time.sleep(0.01)
        self.released_by = threading.current_thread()

    def _start(self):
        self.starts += 1
        self._ready_s = time.monotonic() + self.computer.warm_up_s

    def _wait_for_frame(self):
        is_ready = not self.computer.is_stalled and time.monotonic() >= self._ready_s
        time.sleep(0.002 if is_ready else WAIT_S)
        self.count += is_ready
        return is_ready
