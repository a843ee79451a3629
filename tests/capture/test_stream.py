"""Network cameras, through the real FFmpeg and a server on the loopback interface."""

import subprocess
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gesture_solitaire.capture import camera as camera_module
from gesture_solitaire.capture import stream
from gesture_solitaire.capture.camera import Camera, parse_source
from gesture_solitaire.capture.source import State
from gesture_solitaire.errors import UserError
from tests.support.mjpeg import MjpegServer, number_of, numbered_picture, wait_until


@pytest.fixture
def server():
    with MjpegServer(fps=60) as server:
        yield server


def becomes(camera, state):
    wait_until(lambda: camera.status.state is state)
    return camera.status.message


def test_the_newest_frame_wins(server):
    with Camera(parse_source(server.url)) as camera:
        first = camera.next_frame(10)
        wait_until(lambda: camera.latest.index >= first.index + 10)
        server.stalled = True
        wait_until(lambda: number_of(camera.latest.bgr) == server.sent)
        newest = camera.next_frame(10)
        assert newest.index >= first.index + 10
        assert newest.time_s > first.time_s
        assert camera.next_frame(0.05) is not newest
    assert camera.next_frame() is None


def test_it_comes_back_after_a_stall_and_after_a_drop(server, monkeypatch):
    monkeypatch.setattr(camera_module, "SILENT_S", 0.2)
    monkeypatch.setattr(stream, "READ_TIMEOUT_S", 0.4)
    with Camera(parse_source(server.url)) as camera:
        becomes(camera, State.WORKING)
        server.stalled, server.requested_path = True, None
        assert "frozen" in becomes(camera, State.FROZEN)
        assert not camera.status.is_live
        wait_until(lambda: server.requested_path)  # it has given up on that connection
        server.stalled = False
        becomes(camera, State.WORKING)
        server.drop()
        assert "disconnected" in becomes(camera, State.UNPLUGGED)
        server.start()
        becomes(camera, State.WORKING)


def test_a_camera_that_starts_after_the_game(server):
    server.drop()
    with Camera(parse_source(server.url)) as camera:
        assert "does not answer" in becomes(camera, State.MISSING)
        server.start()
        assert camera.next_frame(10)


def test_a_picture_that_never_changes_is_frozen(server, monkeypatch):
    monkeypatch.setattr(camera_module, "UNCHANGED_S", 0.2)
    server.picture = lambda number: numbered_picture(0)
    with Camera(parse_source(server.url)) as camera:
        becomes(camera, State.FROZEN)
        server.picture = numbered_picture
        becomes(camera, State.WORKING)


def test_a_slow_camera_still_plays(server):
    server.fps = 7
    with Camera(parse_source(server.url)) as camera:
        assert "slow" in becomes(camera, State.SLOW)
        assert camera.status.is_live


@pytest.mark.parametrize(
    ("typed", "password"),
    [(text, text) for text in ("plain", "p@ss:w+rd", "a/b?c#d", "12/34", "é [x] 100%")]
    + [("p%40ss", "p@ss")],
)
def test_a_password_reaches_the_camera_as_typed(server, typed, password):
    server.login = f"me:{password}"
    with Camera(parse_source(server.url.replace("//", f"//me:{typed}@"))) as camera:
        assert camera.next_frame(10)
        assert camera.source.remembered is None


def test_a_password_in_the_query_reaches_the_camera(server):
    with Camera(parse_source(f"{server.url}?user=me&pwd=p@ss")) as camera:
        assert camera.next_frame(10)
    assert server.requested_path == "/video?user=me&pwd=p@ss"


def test_a_wrong_password_is_refused(server):
    server.login = "me:right"
    with Camera(parse_source(server.url.replace("//", "//me:wrong@"))) as camera:
        assert becomes(camera, State.REFUSED).startswith(f"http://127.0.0.1:{server.port} refused")


@given(
    st.text("@:/?#&=%[] 1é", max_size=4),
    st.text("@:/?#&=%[] 1é", max_size=4),
    st.sampled_from(
        [
            "http://me:{}@127.0.0.1:1/video",
            "RTSP://127.0.0.1:1/live?user=me&password={}",
            "rtsp://127.0.0.1/user=me_password={}_channel=1",
            "htp://me:{}@127.0.0.1",
            "me:{}@127.0.0.1/video",
            "127.0.0.1/video?pwd={}",
        ]
    ),
)
@example("", " ", "me:{}@127.0.0.1/video")
def test_nothing_that_is_shown_or_stored_holds_the_password(before, after, form):
    try:
        source = parse_source(form.format(f"secret{before}secret{after}"))
        shown = f"{source.label} {source!r} {source.remembered}"
    except UserError as error:
        shown = str(error)
    assert "secret" not in shown


def test_an_address_without_a_password_is_remembered():
    assert parse_source("http://127.0.0.1:1/video?640x480").remembered == "http://127.0.0.1:1/video?640x480"


ENDS_DURING_A_READ = """
import sys, time
from gesture_solitaire.capture.camera import Camera, parse_source
class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(0.7)
with Camera(parse_source(sys.argv[1])) as camera:
    while not camera.latest or camera.latest.index < 2:
        time.sleep(0.01)
sys.modules["slow_exit"] = SlowExit()
"""


def test_a_frame_that_arrives_while_python_exits_does_no_harm(server):
    server.fps = 2
    result = subprocess.run([sys.executable, "-c", ENDS_DURING_A_READ, server.url], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
