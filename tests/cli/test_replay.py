import json
import shutil
import subprocess
import sys
from itertools import groupby

import pytest
from click.testing import CliRunner

from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.cli import main
from gesture_solitaire.ui import window
from tests.support.hand import over


def replay(*arguments):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)])


def test_it_writes_lines_an_overlay_and_a_summary_and_saves_nothing(clip, tmp_path, home):
    lines, overlay = tmp_path / "frames.jsonl", tmp_path / "overlay.mp4"
    result = replay(clip, "--headless", "--json", "--deal", 7, "--jsonl", lines, "--annotate", overlay)
    summary, rows = json.loads(result.stdout), list(map(json.loads, lines.read_text().splitlines()))
    assert (summary["deal"], summary["moves"], summary["won"]) == (7, "T", False)
    assert [row["frame"] for row in rows] == list(range(summary["frames"]))
    assert {row["posture"] for row in rows} == {None, "open", "closed"}
    assert (rows[0]["palm"], len(rows[-1]["palm"])) == (None, 2)
    fist, last = next(row for row in rows if row["posture"] == "closed"), rows[-1]
    assert [rows[0][name] for name in ("openness", "direction", "confidence", "errors")] == [None] * 4
    assert fist["openness"] < 0.5 < min(last["openness"], last["confidence"], -last["direction"][1])
    assert (rows[0]["pointer"], last["pointer"]) == (None, pytest.approx(over("T"), abs=0.08))
    assert set(last["errors"]) == {"centre", "wrist", "circle"}
    with open_footage(overlay) as annotated:
        assert [frame.time_s for frame in annotated] == pytest.approx(
            [row["time_s"] for row in rows], abs=0.002
        )
    assert not home.exists()


def test_the_talks_method_alone_sees_the_squeeze(clip):
    lines = replay(clip, "--headless", "--without", "finder", "--jsonl", "-").stdout
    postures = groupby(json.loads(line)["posture"] for line in lines.splitlines())
    assert [posture for posture, _ in postures] == [None, "open", "closed", "open"]
    assert "network" not in lines


@pytest.mark.parametrize("option", ["--jsonl", "--annotate"])
def test_the_video_is_never_replaced_under_any_name(clip, tmp_path, option):
    video, link = tmp_path / "take.mkv", tmp_path / "link.mkv"
    shutil.copy(clip, video)
    link.hardlink_to(video)
    for name in (video, link):
        assert "belongs to the footage" in replay(video, "--headless", "--force", option, name).stderr
    assert video.read_bytes() == clip.read_bytes()


@pytest.mark.parametrize("name", ["turn.json", "turn.mkv.timeline.jsonl"])
def test_the_names_of_the_files_beside_the_video_are_kept_free(clip, name):
    assert replay(clip, "--headless", "--force", "--jsonl", clip.with_name(name)).exit_code == 1
    assert not clip.with_name(name).exists()


@pytest.mark.parametrize(
    ("option", "name"),
    [("--jsonl", "frames.jsonl"), ("--jsonl", "a.mp4.timeline.jsonl"), ("--annotate", "a.mp4")],
)
def test_other_files_are_replaced_only_when_asked(clip, tmp_path, option, name):
    file = tmp_path / name
    file.write_text("precious")
    assert "--force" in replay(clip, "--headless", option, file).stderr
    assert file.read_text() == "precious"
    assert replay(clip, "--headless", "--force", option, file).exit_code == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--annotate", "out.gif"], "should end in"),
        (["--jsonl", "nowhere/out.jsonl"], "does not exist"),
        (["--jsonl", "a.mp4", "--annotate", "a.mp4"], "cannot both"),
        (["--profile", "Ana"], 'no profile called "Ana"'),
    ],
)
def test_bad_options_are_an_error_that_writes_nothing(clip, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    result = replay(clip, "--headless", *options)
    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (1, "", [])
    assert cause in result.stderr


def test_a_cut_video_plays_as_far_as_it_goes(clip, tmp_path):
    cut = tmp_path / "cut.mkv"
    cut.write_bytes(clip.read_bytes()[: clip.stat().st_size // 2])
    result = replay(cut, "--headless", "--json")
    assert (result.exit_code, json.loads(result.stdout)["frames"] > 20) == (0, True)
    assert "cut short" in result.stderr


def test_with_no_screen_it_says_so_and_goes_on(clip, monkeypatch):
    def refuse(*_):
        raise window.NoScreenError("There is no screen.")

    monkeypatch.setattr("gesture_solitaire.cli.replay.Window", refuse)
    result = replay(clip)
    assert "no screen" in result.stderr
    assert "show a hand" in result.stdout


def test_a_closed_pipe_ends_it_quietly(clip):
    command = [sys.executable, "-m", "gesture_solitaire", "replay", clip, "--headless", "--jsonl", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_demo_replays_to_the_same_summary(tmp_path):
    video = tmp_path / "demo.avi"
    played = CliRunner().invoke(main, ["demo", "--headless", "--json", "--record", str(video)])
    again = replay(video, "--headless", "--json")
    assert (json.loads(played.stdout)["won"], again.stdout, again.stderr) == (True, played.stdout, "")
