"""Each system's way with attached cameras, against a stand-in for OpenCV's capture object."""

import json
import os
import threading
import time
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import pytest
from click.testing import CliRunner

from gesture_solitaire.capture import camera as camera_module
from gesture_solitaire.capture import devices
from gesture_solitaire.capture.camera import Camera, parse_source
from gesture_solitaire.capture.source import State
from gesture_solitaire.cli import main
from gesture_solitaire.errors import UserError
from tests.support.computer import RUBBISH, WAIT_S, Capture, Computer
from tests.support.mjpeg import number_of, numbered_picture, wait_until

FORMAT, FPS, BUFFERS = cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FPS, cv2.CAP_PROP_BUFFERSIZE
SIZE = [cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT]


@pytest.fixture
def computer(monkeypatch, tmp_path):
    computer = Computer(tmp_path, monkeypatch)
    yield computer
    wait_until(lambda: all(capture.released_by for capture in computer.captures))
    assert computer.crashes == []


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
        ("Windows", cv2.CAP_DSHOW, [*SIZE, FORMAT]),
        ("Darwin", cv2.CAP_AVFOUNDATION, [*SIZE, FPS]),
    ],
)
def test_each_system_has_its_back_end_and_order_of_settings(computer, system, backend, settings):
    computer.system = system
    capture = opened(computer, None)
    assert (capture.name, capture.backend, capture.settings) == ("Lid Camera", backend, settings)
    assert capture.starts == 1


@pytest.mark.parametrize("system", devices.BACKENDS)
def test_a_slow_start_and_a_stall_are_waited_out(computer, monkeypatch, system):
    monkeypatch.setattr(camera_module, "SILENT_S", WAIT_S + 0.1)
    computer.system, computer.warm_up_s = system, 1.5 * WAIT_S
    with Camera(parse_source(None)) as camera:
        assert number_of(camera.next_frame(10).bgr) != RUBBISH
        computer.is_stalled = True
        message_when(camera, State.FROZEN)
        assert number_of(camera.latest.bgr) != RUBBISH
        computer.is_stalled = False
        message_when(camera, State.WORKING)
    assert len(computer.captures) == 1


def test_a_camera_that_never_sends_a_picture_is_not_called_disconnected(computer, monkeypatch):
    monkeypatch.setattr(devices, "FIRST_PICTURE_S", 0.1)
    computer.system, computer.is_stalled = "Windows", True
    with Camera(parse_source(None)) as camera:
        assert "Lid Camera sends no pictures" in message_when(camera, State.FROZEN)


def test_a_camera_is_not_opened_again_until_it_has_been_let_go(computer):
    computer.system, computer.warm_up_s = "Windows", WAIT_S
    for name in ("Lid", "Desk", "Lid", "Lid"):
        Camera(parse_source(name)).close()
    assert opened(computer, "Lid").name == "Lid Camera"


def test_a_monochrome_camera_gives_three_channels(computer):
    computer.system, computer.is_grey = "Windows", True
    with Camera(parse_source(None)) as camera:
        assert camera.next_frame(10).bgr.shape == (240, 320, 3)


@pytest.mark.parametrize(
    "names",
    [
        ["Integrated IR Camera", "Integrated Camera"],
        ["Integrated Camera: Integrated I", "Integrated Camera: Integrated C"],
        ["HP Infrared Camera", "HP MIRROR Camera"],
        ["Intel IPU6 ISYS Capture 0", "Intel MIPI Camera"],
    ],
)
@pytest.mark.parametrize("text", [None, "camera"])
def test_the_colour_camera_is_chosen_although_it_comes_second(computer, names, text):
    computer.names = names
    assert opened(computer, text).name == names[1]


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


def test_windows_on_arm_lists_the_cameras_that_opencv_finds(computer, monkeypatch):
    def lack_the_compiled_part(backend):
        raise ModuleNotFoundError

    found = []
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", lack_the_compiled_part)
    monkeypatch.setattr(cv2.videoio_registry, "enumerateDevices", lambda backend: found)
    computer.system = "Windows"
    assert devices.list_cameras() == []
    found.append(SimpleNamespace(cam_idx=0, cam_name="Lid Camera"))
    assert opened(computer, None).name == "Lid Camera"


def test_macos_asks_once_and_record_waits_for_the_answer(computer, tmp_path):
    def answer():
        wait_until(lambda: computer.macos_prompts)
        time.sleep(0.5)
        computer.macos_permission = 3

    computer.system, computer.macos_permission = "Darwin", 0
    threading.Thread(target=answer).start()
    result = CliRunner().invoke(main, ["record", str(tmp_path / "table.mp4"), "--seconds", "0.1"])
    assert (result.exit_code, computer.macos_prompts, len(computer.captures)) == (0, 1, 1)
    assert "macOS is asking" in result.stderr


def test_macos_blames_permission_only_when_it_was_refused(computer):
    computer.system, computer.macos_permission = "Darwin", 2
    computer.failing_backends = {cv2.CAP_AVFOUNDATION}
    with Camera(parse_source(None)) as camera:
        assert "Privacy" in message_when(camera, State.REFUSED)
        computer.macos_permission = 3
        assert "would not start" in message_when(camera, State.BUSY)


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


def test_windows_n_is_told_what_to_install(monkeypatch):
    def load_opencv():
        raise ImportError("DLL load failed while importing cv2: The specified module could not be found.")

    monkeypatch.setattr("gesture_solitaire.cli.cameras.list_cameras", load_opencv)
    monkeypatch.setattr("gesture_solitaire.cli.sys", SimpleNamespace(platform="win32", stdout=None))
    assert "Media Feature Pack" in CliRunner().invoke(main, ["cameras"]).stderr
