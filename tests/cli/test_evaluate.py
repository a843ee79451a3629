import json
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.cli import main
from gesture_solitaire.images import encode_png
from gesture_solitaire.saved.store import Store
from gesture_solitaire.vision.hand import Posture
from tests.support.mjpeg import number_of, numbered_picture

SEEN = "--o-oooc--cccccco---"
LABELS = {"about": "made up", "fps": 30, "absent": [[0, 3]], "open": [[4, 8]], "closed": [[12, 16]]}


class ScriptedTracker:
    """Sees what SEEN says. Its centre signature always says open, and its wrist one closed."""

    def update(self, bgr, time_s):
        posture = {"o": Posture.OPEN, "c": Posture.CLOSED}.get(SEEN[number_of(bgr)])
        votes = {"centre": Posture.OPEN, "wrist": Posture.CLOSED, "circle": posture}
        votes |= {} if "finder" in self.without else {"network": Posture.OPEN}
        return posture and SimpleNamespace(posture=posture, votes=votes)


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    monkeypatch.setattr(Profile, "tracker", lambda _: ScriptedTracker())
    clip = tmp_path / "take.1"
    clip.mkdir()
    for number in range(len(SEEN)):
        (clip / f"{number}.png").write_bytes(encode_png(numbered_picture(number, (32, 4))))

    def evaluate(*options, labels=LABELS):
        if labels is not None:
            text = labels if isinstance(labels, str) else json.dumps(labels)
            (tmp_path / "take.1.json").write_text(text, "utf-8-sig")
        return CliRunner().invoke(main, ["evaluate", str(clip), *options])

    return evaluate


def test_the_json_holds_the_matrix_and_each_accuracy(evaluate):
    report = json.loads(evaluate("--json").stdout)
    assert report["confusion"] == {
        "open": {"open": 3, "closed": 1, "absent": 1},
        "closed": {"open": 1, "closed": 4, "absent": 0},
        "absent": {"open": 1, "closed": 0, "absent": 3},
    }
    assert report["accuracy"] == {
        "centre": 0.4,
        "wrist": 0.5,
        "circle": 0.7,
        "network": 0.4,
        "vote": 0.7,
        "absent": 0.75,
    }
    assert [video["frames"] for video in report["videos"]] == [14]


def test_the_table_shows_the_same(evaluate):
    rows = [line.split() for line in evaluate().stdout.splitlines()]
    assert rows[1][-7:] == ["14", "40.0", "50.0", "70.0", "40.0", "70.0", "75.0"]
    assert ["closed", "1", "4", "0"] in rows


def test_the_switches_reach_the_tracker_and_a_network_that_is_off_is_not_scored(evaluate):
    assert json.loads(evaluate("--json", "--without", "finder").stdout)["accuracy"]["network"] is None


def test_the_threshold_fails_a_job_after_printing_the_report(evaluate):
    assert evaluate("--min-accuracy", "0.7").exit_code == 0
    result = evaluate("--json", "--min-accuracy", "0.71")
    assert (result.exit_code, json.loads(result.stdout)["frames"]) == (1, 14)
    assert "70.00% of the frames with a hand" in result.stderr
    assert "without a hand" in evaluate("--min-accuracy", "0.8", labels={"absent": [[0, 3]]}).stderr
    assert evaluate("--min-accuracy", "90").exit_code == 2


def test_ranges_may_be_unordered_and_overlap(evaluate):
    result = evaluate("--json", labels={"open": [[6, 8], [4, 7], [5, 5]]})
    assert json.loads(result.stdout)["frames"] == 5


@pytest.mark.parametrize(
    "labels",
    [
        {"Absent": [[0, 3]], "OPEN ": [["4", 8.0]], "closed": [[12, 16]], "size": [32, 4], "note": "take 2"},
        '{"open": [[4, 5]], "absent": [[0, 3]], "open": [[6, 8],], closed: [[12, 16]], # by eye\n}',
    ],
)
def test_labels_are_understood_as_people_type_them(evaluate, labels):
    assert evaluate("--json", labels=labels).stdout == evaluate("--json").stdout


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        (None, "is missing"),
        ('{"open": [[4, ', "cannot be read"),
        ({"version": 2}, "newer version"),
        ({"about": "nothing"}, "labels no frames"),
        ({"open": [4, 8]}, "[first, last]"),
        ({"open": [[0.5, 2.5]]}, "[first, last]"),
        ({"open": [[8, 4]]}, "[8, 4]"),
        ({"open": [[4, 8]], "close": [[9, 9]]}, '"close"'),
        ({"Open": [4, 8], "closed": [[12, 16]]}, '"Open"'),
        ({"opne": "4 to 8", "closed": [[12, 16]]}, '"opne"'),
        ({"rock": [4, 8], "closed": [[12, 16]]}, '"rock"'),
        ({"gone": ["0-3"], "closed": [[12, 16]]}, '"gone"'),
        ({"more": {"open": [[4, 8]]}, "closed": [[12, 16]]}, '"more"'),
        ({"open": [[0, 9], [1, 2]], "closed": [[8, 12]]}, "both open and closed"),
        ({"open": [[4, 20]]}, "ends at frame 19"),
    ],
)
def test_bad_labels_are_an_error_that_names_the_file(evaluate, labels, cause):
    result = evaluate(labels=labels)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "take.1.json" in result.stderr
    assert cause in result.stderr


def test_a_profile_is_asked_for_by_name(evaluate, monkeypatch):
    assert 'no profile called "Ana"' in evaluate("--profile", "Ana").stderr
    Profiles(Store(None)).save(Profile("Ana"))
    used = []
    monkeypatch.setattr(Profile, "tracker", lambda profile: used.append(profile.name) or ScriptedTracker())
    assert (evaluate("--profile", "Ana").exit_code, used) == (0, ["Ana"])
