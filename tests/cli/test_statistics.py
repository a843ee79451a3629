import csv
import json
import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from click.testing import CliRunner

from gesture_solitaire.cli import main
from gesture_solitaire.klondike.rules import Scoring
from gesture_solitaire.saved.statistics import HandPlay, Result, Statistics
from gesture_solitaire.saved.store import Store

DAY = date(2027, 3, 2)
WIN = Result("a", 7, 1, Scoring.STANDARD, True, 120, 300.0, 600, DAY, daily=DAY, helped=True)


def run(*options):
    result = CliRunner().invoke(main, ["statistics", *options])
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


@pytest.fixture
def played(home):
    """Two results from release 0.1.0, which have no day, and hand play from two copies of the game."""
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "formats/version-1/player/statistics.json", home)
    with Store(home) as one, Store(home) as other:
        one.change_statistics(lambda known: known.including([WIN]))
        for store in (one, other):
            store.change_statistics(lambda known: known.with_hand_play(DAY, HandPlay(50, 135)))


@pytest.mark.usefixtures("played")
def test_every_result_and_day_is_exported():
    exported = json.loads(run("--json"))
    assert [result["day"] for result in exported["results"]] == [None, None, "2027-03-02"]
    assert exported["days"] == [
        {"day": "2027-03-02", "played": 1, "won": 1, "grabs": 100, "hand_minutes": 4.5}
    ]
    rows = list(csv.DictReader(run("--csv").splitlines()))
    assert (len(rows), rows[-1]["deal"], rows[-1]["helped"]) == (3, "7", "True")
    assert run("--csv", "--days") == "day,played,won,grabs,hand_minutes\n2027-03-02,1,1,100,4.5\n"
    assert run().split()[-5:] == ["2027-03-02", "1", "1", "100", "4.5"]


def test_nothing_played_is_an_empty_export():
    assert json.loads(run("--json")) == {"results": [], "days": []}
    assert len(run("--csv").splitlines()) == 1


@pytest.mark.parametrize(("days", "streak"), [((2, 1), 2), ((1,), 1), ((2,), 1), ((), 0)])
def test_a_daily_streak_lasts_until_a_whole_day_is_missed(days, streak):
    wins = (replace(WIN, id=str(day), daily=DAY.replace(day=day)) for day in days)
    statistics = Statistics(tuple(wins))
    assert (statistics.daily_streak(DAY), statistics.daily_streak(DAY.replace(day=4))) == (streak, 0)


def test_only_records_that_are_beaten_are_announced():
    assert Statistics((WIN, replace(WIN, won=False), WIN)).bests == []
    assert Statistics((WIN, replace(WIN, elapsed_s=200, moves=130))).bests == [
        "fastest win",
        "longest streak",
    ]
