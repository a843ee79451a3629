import json
import math

import cv2
import pytest
from click.testing import CliRunner

from gesture_solitaire.cli import main
from tests.calibration.person import OUTSIDE, Person


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def listed():
    return json.loads(run("profiles", "--json").stdout)


def film(path, grip, frames=60):
    person = Person.at_desk()
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), person.fps, person.size)
    for count in range(frames):
        spot = OUTSIDE if count < 5 or grip is None else (3 * math.sin(count / 9), math.cos(count / 6))
        writer.write(person.show(spot, grip or 0).bgr)
    writer.release()
    return path


@pytest.fixture(scope="module")
def videos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("videos")
    made = {
        name: film(folder / f"{name}.avi", grip) for name, grip in (("open", 0), ("fist", 1), ("bare", None))
    }
    return {**made, "brief": film(folder / "brief.avi", 1, frames=10), "missing": folder / "missing.mp4"}


def calibrate(videos, *options):
    return run("calibrate", "--open", videos["open"], "--closed", videos["fist"], *options)


def test_videos_make_a_profile_and_score_it_beside_the_shipped_templates(videos):
    report = json.loads(calibrate(videos, "--json").stdout)
    assert report["profile"] == "Player 1"
    assert 30 < report["frames"] < 50
    assert (
        report["scores"][report["kept"]]["accuracy"]["vote"]
        >= report["scores"]["shipped"]["accuracy"]["vote"]
        > 0.9
    )
    assert [(row["name"], row["chosen"], row["templates"]) for row in listed()] == [("Player 1", True, 10)]


def test_profiles_are_added_to_chosen_renamed_and_deleted(videos):
    calibrate(videos, "--profile", "../Ann")
    assert "before" in calibrate(videos).stdout
    assert run("profiles", "rename", "../Ann", "Bo").exit_code == 0
    assert run("profiles").stdout.startswith("* Bo ")
    run("profiles", "choose", "--none")
    assert not listed()[0]["chosen"]
    run("profiles", "choose", "Bo")
    assert listed()[0]["chosen"]
    missing = run("profiles", "delete", "Ann")
    assert missing.exit_code == 1
    assert '"Ann". There are: "Bo"' in missing.stderr
    run("profiles", "delete", "Bo")
    assert listed() == []


@pytest.mark.parametrize(
    ("opened", "closed", "words"),
    [
        ("fist", "open", "swapped"),
        ("open", "open", "looks the same"),
        ("open", "bare", "No hand was found"),
        ("open", "brief", "are needed"),
        ("open", "missing", "does not exist"),
    ],
)
def test_videos_that_will_not_do_are_named_and_change_nothing(videos, opened, closed, words):
    result = run("calibrate", "--open", videos[opened], "--closed", videos[closed])
    assert result.exit_code == 1
    assert words in result.stderr
    assert videos[closed].name in result.stderr
    assert listed() == []


def test_one_video_is_not_enough(videos):
    assert "go together" in run("calibrate", "--open", videos["open"]).stderr
