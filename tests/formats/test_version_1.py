"""Files that release 0.1.0 wrote must open whole for ever. Never write these samples again: add new ones."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.cli import main
from gesture_solitaire.klondike.moves import format_line
from gesture_solitaire.klondike.rules import Rules, Scoring
from gesture_solitaire.saved.store import Store
from gesture_solitaire.shapes.weights import read_weights
from tests.support.mjpeg import number_of

SAMPLES = Path(__file__).with_name("version-1")


def stored(pattern):
    (path,) = (SAMPLES / "player").glob(pattern)
    fields = json.loads(path.read_bytes())
    assert fields.pop("version") == 1
    return fields


@pytest.fixture
def store(home):
    shutil.copytree(SAMPLES / "player", home)
    with Store(home) as store:
        yield store
    assert store.take_problems() == []


def test_settings(store):
    expected = stored("settings.json")
    assert expected.pop("camera_name") == store.camera
    assert store.settings.trigger == ("dwell" if expected.pop("dwell") else "fist")
    assert {name: getattr(store.settings, name) for name in expected} == expected


def test_the_games_of_both_copies(store, home):
    with Store(home) as other:
        timed, plain = sorted((store, other), key=lambda each: each.game.deal)
    assert (timed.game.deal, timed.game.rules, timed.elapsed_s) == (1, Rules(3, Scoring.TIMED), 42.5)
    assert format_line(timed.game.redo().moves) == "6F 7F 71 72 74 T"
    assert [step.automatic for step in timed.game.steps] == [True, True, False, False, False]
    assert (plain.game.deal, format_line(plain.game.moves), plain.elapsed_s) == (7, "T T", 5)


def test_statistics(store):
    results, expected = store.statistics.results, stored("statistics.json")["results"]
    assert len(results) == 2
    assert all(old.items() <= asdict(new).items() for old, new in zip(expected, results, strict=True))


def test_a_calibration(store):
    profiles, expected = Profiles(store), stored("profiles/*.json")
    profile, reach = profiles.chosen, profiles.chosen.reach
    assert (profile.name, profile.uses, profiles.problems) == ("Zoë", "own and shipped", [])
    assert [shape.posture for shape in profile.shapes] == ["open", "closed"]
    assert (list(profile.weights), profile.skin_tone) == (expected["weights"], (160, 25, -20))
    assert (reach.centre, reach.size) == ((0.45, 0.55), (0.5, 0.3))
    assert (reach.away_degrees, reach.mirrored) == (90, True)


def test_a_recorded_game_with_every_kind_of_entry():
    result = CliRunner().invoke(main, ["replay", str(SAMPLES / "game.mp4"), "--headless", "--json"])
    assert (result.exit_code, result.stderr) == (0, "")
    assert json.loads(result.stdout) == {"deal": 7, "draw": 1, "won": False, "moves": "T 37", "frames": 4}


@pytest.mark.parametrize("suffix", [".avi", ".mkv", ".mov"])
def test_a_recording_of_the_camera(suffix):
    with open_footage(SAMPLES / f"camera{suffix}") as recording:
        frames = [(number_of(frame.bgr), frame.time_s) for frame in recording]
    assert (frames, recording.warning) == ([(number, 0.1 * number) for number in range(4)], None)


def test_shape_weights():
    assert read_weights(SAMPLES / "shape-weights.json") == pytest.approx(np.linspace(1, 0.16, 22))
