"""Drives the cameras of camera.c from a test."""

import contextlib
import itertools
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import cv2

from tests.support.mjpeg import numbered_picture, wait_until

SIZE = (640, 480)
UNDER_WINE = sys.platform == "win32"


def encoded(picture):
    """As the camera sends it. Wine takes only plain BGR."""
    return picture.tobytes() if UNDER_WINE else cv2.imencode(".jpg", picture)[1].tobytes()


class RiggedCamera:
    """Sends `frame(n)`, which is bytes, for n = 1, 2, ... Its attributes can change."""

    def __init__(self, folder, name, warm_up_s=0, flags=()):
        self.folder = folder
        self.frame = lambda number: encoded(numbered_picture(number, SIZE))
        self.stalled = False
        self.sent = 0
        self._files = {"name": name, "warm_up": str(warm_up_s), "starts": ""} | dict.fromkeys(flags, "")
        self.plug_in()

    @property
    def starts(self):
        return len((self.folder / "starts").read_bytes())

    def plug_in(self):
        self.folder.mkdir()
        for name, text in self._files.items():
            (self.folder / name).write_text(text)
        self._unplugged = threading.Event()
        self._thread = threading.Thread(target=self._send, daemon=True)
        self._thread.start()

    def unplug(self):
        self._unplugged.set()
        self._thread.join()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _send(self):
        due_s = 0
        while not self._unplugged.wait(max(due_s - time.monotonic(), 0.005)):
            if not self.stalled and not (self.folder / "picture").exists():
                due_s = time.monotonic() + 1 / 30
                self.sent += 1
                (self.folder / "next").write_bytes(self.frame(self.sent))
                with contextlib.suppress(OSError):  # Wine complains if the picture is taken as it is renamed
                    (self.folder / "next").replace(self.folder / "picture")


class Rig:
    def __init__(self, folder, environment):
        self.folder, self.environment = folder, os.environ | environment
        self.cameras = []

    def add(self, name, **options):
        self.cameras.append(RiggedCamera(self.folder / f"video{len(self.cameras)}", name, **options))
        return self.cameras[-1]

    def run(self, *arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=180)

    @contextlib.contextmanager
    def watch(self):
        """Opens the default camera in another process, which must end without a word on standard error."""
        command = [sys.executable, str(Path(__file__).with_name("watch.py"))]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(command, env=self.environment, text=True, **pipes) as process:
            report = Report(process.stdout)
            try:
                yield report
            finally:
                process.stdin.close()
                errors = process.stderr.read()
                report.reader.join()
        assert (process.returncode, errors) == (0, "")


class Report:
    """What watch.py has seen so far."""

    def __init__(self, lines):
        self._seen = []
        self.reader = threading.Thread(target=lambda: [self._seen.append(json.loads(line)) for line in lines])
        self.reader.start()

    @property
    def numbers(self):
        return [each["number"] for each in self._seen if each["number"] is not None]

    @property
    def states(self):
        """A busy machine may make any camera slow, so that counts as working."""
        states = (each["state"].replace("slow", "working") for each in self._seen)
        return [state for state, _ in itertools.groupby(states) if state != "connecting"]

    @property
    def label(self):
        return self._seen[-1]["label"]

    def wait_for_frames(self, count=5):
        known = len(self.numbers)
        wait_until(lambda: len(self.numbers) >= known + count, 60)

    def wait_for(self, state):
        wait_until(lambda: self.states[-1:] == [state], 60)
