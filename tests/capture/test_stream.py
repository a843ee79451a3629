"""Network cameras, through the real FFmpeg and a server on the loopback interface."""

import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gesture_solitaire.capture import camera as camera_module
from gesture_solitaire.capture import stream
from gesture_solitaire.capture.address import Address, is_address
from gesture_solitaire.capture.camera import Camera, parse_source
from gesture_solitaire.capture.source import State
from gesture_solitaire.errors import UserError
from tests.support.mjpeg import MjpegServer, number_of, numbered_picture, wait_until
from tests.support.videos import TURNING, turning_video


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


def test_a_password_in_the_query_reaches_the_camera(server):
    with Camera(parse_source(f"{server.url}?user=me&pwd=p@ss")) as camera:
        assert camera.next_frame(10)
    assert server.requested_path == "/video?user=me&pwd=p@ss"


def test_a_wrong_password_is_refused(server):
    server.login = "me:right"
    with Camera(parse_source(server.url.replace("//", "//me:wrong@"))) as camera:
        assert becomes(camera, State.REFUSED).startswith(f"http://127.0.0.1:{server.port} refused")


@pytest.mark.parametrize("path", ["/ok?token", "/t@ken", "/a?b@c.d", "/a:b@c/video"])
def test_a_token_reaches_the_camera_and_no_scheme_is_needed(server, path):
    with Camera(parse_source(f"localhost:{server.port}{path}")) as camera:
        assert camera.next_frame(10)
    assert server.requested_path == path


@given(
    st.text("@:/?#&=%[] 1é", max_size=4),
    st.text("@:/?#&=%[] 1é", max_size=4),
    st.sampled_from(
        [
            "http://me:{}@127.0.0.1:1/video",
            "RTSP://127.0.0.1:1/live?user=me&password={}",
            "rtsp://127.0.0.1/user=me_password={}_channel=1",
            "htp://me:{}@127.0.0.1",
            "http//me:{}@127.0.0.1",
            "me:{}@127.0.0.1/video",
            "127.0.0.1/video?pwd={}",
            "localhost:8080/ok?{}",
            "[::1]:8080/{}/video",
            "localhost/{}",
        ]
    ),
)
@example("", " ", "me:{}@127.0.0.1/video")
@settings(max_examples=1000)
def test_a_secret_is_never_shown_or_taken_for_the_host(before, after, form):
    text = form.format(f"secret{before}secret{after}")
    try:
        source = parse_source(text)
        shown = f"{source.label} {source!r} {Address.parse(text)} {Address.parse(text).server}"
    except UserError as error:
        shown = str(error)
    assert "secret" not in shown


@pytest.mark.parametrize(
    "name",
    [
        "UVC Camera (046d:0825)",
        "046d:0825",
        "Integrated Camera: Integrated C",
        "/dev/video2",
        "USB2.0 A/V",
        "2",
    ],
)
def test_a_name_is_not_taken_for_an_address(name):
    assert not is_address(name)


def record(address, tmp_path, **environment):
    command = [sys.executable, "-m", "gesture_solitaire", "record", tmp_path / "a.mp4", "--seconds", "0.1"]
    environment = {
        name: value for name, value in os.environ.items() if name.lower() != "no_proxy"
    } | environment
    return subprocess.run([*command, "--source", address], env=environment, capture_output=True, text=True)


def test_a_proxy_is_not_told_the_address(server, tmp_path):
    with MjpegServer() as proxy:
        result = record(f"{server.url}?token", tmp_path, http_proxy=f"http://127.0.0.1:{proxy.port}")
    assert (result.returncode, proxy.requested_path, server.requested_path) == (0, None, "/video?token")


@pytest.mark.skipif(not shutil.which("openssl"), reason="it needs openssl")
def test_a_self_signed_certificate_is_named_as_the_cause(tmp_path):
    pem = tmp_path / "phone.pem"
    options = (
        f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=phone -config {os.devnull}"
    )
    subprocess.run(
        ["openssl", *options.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True
    )
    with MjpegServer(certificate=pem) as server, Camera(parse_source(server.url)) as camera:
        wait_until(lambda: camera.status.state is not State.CONNECTING)
        assert camera.latest or "certificate" in camera.status.message  # not every FFmpeg checks it


def test_https_to_a_plain_server_is_named_as_the_cause(server):
    with Camera(parse_source(server.url.replace("http", "https"))) as camera:
        assert "does not speak https" in becomes(camera, State.REFUSED)


def test_a_phone_that_is_turned_gives_upright_pictures(server):
    with Camera(parse_source(server.url)) as camera:
        assert camera.next_frame(10).bgr.shape == (240, 320, 3)
        server.picture = lambda number: numbered_picture(number, (240, 320))
        wait_until(lambda: camera.latest.bgr.shape == (320, 240, 3))


@pytest.mark.parametrize("codec", ["libx264", "libx265"])
def test_so_does_one_that_sends_compressed_video(tmp_path, codec):
    with MjpegServer() as server:
        server.file = turning_video(tmp_path, codec, ".ts").read_bytes()
        pictures = list(parse_source(server.url).pictures())
    assert [(number_of(picture), picture.shape) for picture in pictures] == TURNING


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
