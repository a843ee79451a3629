import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.capture.timeline import timeline_path
from gesture_solitaire.cli import main
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.saved.store import Store
from tests.support.mjpeg import MjpegServer, number_of

# A test run in the background inherits an order to ignore Ctrl-C.
HEEDING_CTRL_C = """
import signal
from gesture_solitaire.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""
RECORD = [sys.executable, "-c", HEEDING_CTRL_C, "record"]


def test_it_records_for_the_time_asked(tmp_path):
    path = tmp_path / "table.mkv"
    with MjpegServer() as server:
        result = CliRunner().invoke(main, ["record", str(path), "--source", server.url, "--seconds", "1"])
    with open_footage(path) as recording:
        seen = [number_of(frame.bgr) for frame in recording]
        assert (recording.warning, recording.header(dict)) == (None, None)
    assert result.stdout.startswith(f"Recorded {len(seen)} frames")
    assert len(seen) > 1
    assert seen == sorted(set(seen))


def test_it_records_the_camera_chosen_in_the_game(tmp_path, home):
    with MjpegServer() as server:
        with Store(home) as store:
            store.save_settings(Settings(camera_name=server.url))
        result = CliRunner().invoke(main, ["record", str(tmp_path / "table.mkv"), "--seconds", "0.1"])
    assert (result.exit_code, server.requested_path) == (0, "/video")


@pytest.mark.parametrize(
    "words",
    ["{}", "play {}", "record {}", "replay {}", "evaluate {}", "play --deal={}", "replay --source {}"],
)
@pytest.mark.parametrize(
    "address", ["RTSP://me:s3cret@127.0.0.1:1/live", "localhost:1/ok?s3cret", "me:s3cret@[::1]"]
)
def test_an_address_in_the_wrong_place_is_not_repeated(words, address):
    result = CliRunner().invoke(main, words.format(address).split())
    assert (result.exit_code, "--source" in result.output, "s3cret" in result.output) == (2, True, False)


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot send Ctrl-C to one process there")
def test_ctrl_c_ends_it_well_and_the_password_is_nowhere(tmp_path):
    path = tmp_path / "table.mp4"
    with MjpegServer(login="me:s3cret") as server:
        address = server.url.replace("//", "//me:s3cret@") + "?pwd=s3cret"
        command = [*RECORD, path, "--source", address, "--seconds", "60"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            assert process.stderr.readline().startswith(b"Recording http://127.0.0.1")
            server.drop()
            assert any(b"disconnected" in line for line in process.stderr)
            server.start()
            assert any(b"is back" in line for line in process.stderr)
            process.send_signal(signal.SIGINT)
            output, errors = process.communicate(timeout=30)
    assert (process.returncode, b"Traceback" in errors) == (0, False)
    assert b"s3cret" not in output + errors + path.read_bytes() + timeline_path(path).read_bytes()
    with open_footage(path) as recording:
        assert recording.warning is None


def test_with_no_picture_it_says_why_in_one_line_and_replaces_nothing(tmp_path):
    path = tmp_path / "table.mp4"
    path.write_text("precious")
    with MjpegServer(login="me:right") as server:
        command = [*RECORD, path, "--force", "--source", server.url.replace("//", "//me:s3cret@")]
        result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout, path.read_text()) == (1, "", "precious")
    (line,) = result.stderr.splitlines()
    assert "refused" in line
    assert "s3cret" not in line
