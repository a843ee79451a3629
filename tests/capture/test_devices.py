"""Each system's way with attached cameras, against a stand-in for OpenCV's capture object."""

import json
import os
import platform
import sys
import threading
import time
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import pytest
from click.testing import CliRunner

from gesture_solitaire.capture import camera as camera_module
from gesture_solitaire.capture.camera import Camera, parse_source
from gesture_solitaire.capture.source import State
from gesture_solitaire.cli import main
from gesture_solitaire.errors import UserError
from tests.support.mjpeg import numbered_picture, wait_until

FORMAT, FPS, BUFFERS = cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FPS, cv2.CAP_PROP_BUFFERSIZE
SIZE = [cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT]


class Computer:
    def __init__(self, folder):
        self.system = "Linux"
        self.names = ["Lid Camera", "Desk Cam"]
        self.folder = folder
        self.failing_backends = set()
        self.reads_return = threading.Event()
        self.reads_return.set()
        self.captures = []

    def names_in(self, backend):
        return self.names[::-1] if backend == cv2.CAP_MSMF else self.names

    def enumerate(self, backend):
        cameras = enumerate(self.names_in(backend))
        return [SimpleNamespace(index=index, name=name, path=self.folder / name) for index, name in cameras]


class Capture:
    def __init__(self, computer, index, backend):
        self.computer, self.backend = computer, backend
        self.name = dict(enumerate(computer.names_in(backend))).get(index)
        self.opened_by, self.released_by = threading.current_thread(), None
        self.settings = []
        self.count = 0
        computer.captures.append(self)

    def set(self, name, value):
        self.settings.append(name)

    def grab(self):
        time.sleep(0.002)
        self.computer.reads_return.wait()
        self.count += 1
        return self.name in self.computer.names and self.backend not in self.computer.failing_backends

    def retrieve(self):
        return True, numbered_picture(self.count)

    def read(self):
        return self.retrieve() if self.grab() else (False, None)

    def release(self):
        self.released_by = threading.current_thread()


@pytest.fixture
def computer(monkeypatch, tmp_path):
    computer = Computer(tmp_path)
    monkeypatch.setattr(platform, "system", lambda: computer.system)
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", computer.enumerate)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *arguments: Capture(computer, *arguments))
    monkeypatch.setattr(camera_module, "RETRY_DELAYS_S", (0.01,))
    return computer


def opened(computer, text):
    with Camera(parse_source(text)) as camera:
        assert camera.next_frame(10)
    assert camera.source.remembered == camera.source.label
    return computer.captures[-1]


def message_when(camera, state):
    wait_until(lambda: camera.status.state is state)
    return camera.status.message


@pytest.mark.parametrize(
    ("system", "backend", "settings"),
    [
        ("Linux", cv2.CAP_V4L2, [FORMAT, *SIZE, FPS, BUFFERS]),
        ("Windows", cv2.CAP_DSHOW, [FPS, *SIZE, FORMAT]),
        ("Darwin", cv2.CAP_AVFOUNDATION, [*SIZE, FPS]),
    ],
)
def test_each_system_has_its_back_end_and_order_of_settings(computer, system, backend, settings):
    computer.system = system
    capture = opened(computer, None)
    assert (capture.name, capture.backend, capture.settings) == ("Lid Camera", backend, settings)


@pytest.mark.parametrize("text", ["1", "Desk Cam", " desk cam ", "DESK"])
def test_a_camera_is_chosen_by_index_or_name(computer, text):
    assert opened(computer, text).name == "Desk Cam"


def test_a_whole_name_beats_part_of_a_longer_one(computer):
    computer.names = ["USB Camera: IR", "USB Camera"]
    assert opened(computer, "USB Camera").name == "USB Camera"


def test_a_file_is_no_camera():
    with pytest.raises(UserError, match="replay"):
        parse_source(os.path.relpath(__file__))


def test_windows_falls_back_to_media_foundation_and_its_own_numbering(computer):
    computer.system, computer.failing_backends = "Windows", {cv2.CAP_DSHOW}
    capture = opened(computer, "1")
    assert (capture.name, capture.backend) == ("Desk Cam", cv2.CAP_MSMF)


def test_cameras_go_by_number_where_their_names_cannot_be_had(computer, monkeypatch):
    computer.system = "Windows"
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    assert opened(computer, "Camera 1").name == "Desk Cam"


def test_macos_asks_on_the_main_thread_and_waits_for_the_answer(computer):
    computer.system, computer.failing_backends = "Darwin", {cv2.CAP_AVFOUNDATION}
    with Camera(parse_source(None)) as camera:
        assert "Privacy" in message_when(camera, State.REFUSED)
        computer.failing_backends = set()
        assert camera.next_frame(10)
    assert computer.captures[0].opened_by is threading.main_thread()


def test_linux_tells_refused_from_busy(computer):
    computer.failing_backends = {cv2.CAP_V4L2}
    with Camera(parse_source(None)) as camera:
        assert '"video" group' in message_when(camera, State.REFUSED)
        (computer.folder / "Lid Camera").touch()
        assert "Lid Camera is busy" in message_when(camera, State.BUSY)


def test_a_camera_that_is_not_there_is_waited_for(computer):
    with Camera(parse_source("Brio")) as camera:
        assert message_when(camera, State.MISSING) == "Brio was not found. Connected: Lid Camera, Desk Cam."
        computer.names = [*computer.names, "Logitech BRIO"]
        assert camera.next_frame(10)
        assert camera.source.remembered == "Logitech BRIO"


def test_an_unplugged_camera_is_found_again_under_another_index(computer):
    with Camera(parse_source("0")) as camera:
        assert camera.next_frame(10)
        computer.names = ["Desk Cam"]
        assert "Lid Camera is disconnected" in message_when(camera, State.UNPLUGGED)
        computer.names = ["Desk Cam", "Lid Camera"]
        message_when(camera, State.WORKING)
    assert {capture.name for capture in computer.captures} == {"Lid Camera"}


def test_a_stale_picture_makes_it_reopen(computer, monkeypatch):
    monkeypatch.setattr(camera_module, "REOPEN_UNCHANGED_S", 0.05)
    monkeypatch.setattr(Capture, "retrieve", lambda self: (True, numbered_picture(0)))
    with Camera(parse_source(None)):
        wait_until(lambda: len(computer.captures) > 1)
    assert computer.captures[0].released_by


def test_closing_does_not_wait_for_a_stuck_read_nor_release_under_it(computer):
    with Camera(parse_source(None)) as camera:
        assert camera.next_frame(10)
        computer.reads_return.clear()
        wait_until(lambda: not camera.next_frame(0.1))
    (capture,) = computer.captures
    assert capture.released_by is None
    computer.reads_return.set()
    wait_until(lambda: capture.released_by is capture.opened_by)


def test_the_command_lists_cameras_under_distinct_names(computer):
    computer.names = ["USB Camera", "USB Camera"]
    assert " 1  USB Camera (2)\n" in CliRunner().invoke(main, ["cameras"]).stdout
    listed = json.loads(CliRunner().invoke(main, ["cameras", "--json"]).stdout)
    assert [(camera["index"], camera["name"]) for camera in listed] == [
        (0, "USB Camera"),
        (1, "USB Camera (2)"),
    ]
    computer.names = []
    assert "No camera was found" in CliRunner().invoke(main, ["cameras"]).stdout
