import json
import os
import subprocess
import sys

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import parse_line


def demo(*arguments, **environment):
    command = [sys.executable, "-m", "gesture_solitaire", "demo", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=False)


def test_it_wins_without_a_screen_and_leaves_no_trace(home):
    no_screen = {"SDL_VIDEODRIVER": "no such driver"}
    done = demo("--json", **no_screen)
    summary = json.loads(done.stdout)
    assert (done.returncode, summary["won"], summary["draw"]) == (0, True, 1)
    assert Game(summary["deal"]).play_all((move, False) for move in parse_line(summary["moves"])).is_won
    assert "no screen" in done.stderr
    assert not home.exists()


def test_a_deal_that_cannot_be_won_is_refused():
    done = demo("--headless", "--json", "--deal", "7", "--draw", "3")
    assert (done.returncode, done.stdout) == (1, "")
    assert "deal 7 at draw 3, because that deal cannot be won" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_recording_is_not_overwritten_unasked(tmp_path):
    (path := tmp_path / "old.mp4").write_text("precious")
    done = demo("--headless", "--record", str(path))
    assert done.returncode == 1
    assert "--force" in done.stderr
    assert path.read_text() == "precious"
