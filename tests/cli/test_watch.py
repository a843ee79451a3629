import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from gesture_solitaire.cli import main
from gesture_solitaire.saved.store import Store
from gesture_solitaire.ui import window
from tests.support.hand import desk
from tests.support.mjpeg import MjpegServer, wait_until
from tests.support.screen import virtual_screen

COMMAND = [sys.executable, "-m", "gesture_solitaire", "watch"]


def watch(*arguments):
    return CliRunner().invoke(main, ["watch", *map(str, arguments)])


def test_a_video_gives_a_line_for_each_event_and_nothing_is_saved(clip, home):
    rows = list(map(json.loads, watch("--source", clip, "--headless", "--json").stdout.splitlines()))
    assert {tuple(row) for row in rows} == {("action", "position", "time_s")}
    assert [row["action"] for row in rows if row["action"] != "move"] == ["press", "release", "cancel"]
    assert [row["time_s"] for row in rows] == sorted(row["time_s"] for row in rows)
    assert all(0 <= share <= 1 for row in rows for share in row["position"])
    assert not home.exists()


def test_a_trigger_is_used_or_refused(clip):
    assert "press" not in watch("--source", clip, "--json", "--trigger", "key").stdout
    assert "--headless" in watch("--source", clip, "--trigger", "key").stderr


def test_with_every_voter_off_nothing_is_pressed(clip):
    result = watch("--source", clip, "--json", "--without", "Centre, wrist,circle", "--without", "network")
    assert (result.exit_code, "press" in result.stdout) == (0, False)


def test_with_no_screen_it_says_so_and_prints_the_presses(clip, monkeypatch):
    def refuse(*_):
        raise window.NoScreenError("There is no screen.")

    monkeypatch.setattr("gesture_solitaire.cli.watch.Window", refuse)
    result = watch("--source", clip)
    assert "no screen" in result.stderr
    assert [line.split()[2] for line in result.stdout.splitlines()] == ["press", "release", "cancel"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--source", "missing.mp4"], "does not exist"),
        (["--without", "colour"], "'ycrcb'"),
        (["--profile", "Ana"], 'no profile called "Ana"'),
    ],
)
def test_bad_options_are_named(options, cause):
    result = watch("--headless", *options)
    assert (bool(result.exit_code), result.stdout) == (True, "")
    assert cause in result.stderr


@pytest.mark.skipif(
    sys.platform == "win32", reason="Windows tells of a closed pipe only when it is written to"
)
def test_the_games_camera_is_used_and_a_closed_pipe_ends_it_even_with_no_hand(home):
    with MjpegServer(lambda _: desk().shoot(None)) as phone:
        with Store(home) as store:
            store.save_settings(replace(store.settings, camera_name=phone.url))
        with subprocess.Popen(
            [*COMMAND, "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
        ) as process:
            wait_until(lambda: phone.sent > 10, 60)
            process.stdout.close()
            assert process.wait(30) == 0
            assert b"Error" not in process.stderr.read()


def test_a_pipe_that_closes_among_events_ends_it_quietly(clip):
    command = [*COMMAND, "--headless", "--json", "--source", clip]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["action"] == "move"
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("Xvfb"), reason="it needs Xvfb on Linux")
def test_a_real_window_shows_a_camera_until_it_is_told_to_end():
    with virtual_screen() as environment, MjpegServer(lambda _: desk().shoot((320, 260))) as phone:
        command = [*COMMAND, "--source", phone.url]
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as process:
            wait_until(lambda: phone.sent > 45 or process.poll() is not None, 60)
            process.terminate()
            assert (process.stderr.read(), process.wait(30)) == (b"", 0)
