import json

import pytest
from click.testing import CliRunner

from gesture_solitaire.cli import main
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules
from tests.support.games import played


def solve(*args):
    return CliRunner().invoke(main, ["solve", *args])


def test_json_has_a_line_for_each_deal():
    records = [json.loads(line) for line in solve("1", "2", "--draw", "3", "--json").stdout.splitlines()]
    assert [(record["deal"], record["draw"]) for record in records] == [(1, 3), (2, 3)]
    for record in records:
        assert set(record) == {"deal", "draw", "verdict", "moves", "seconds"}
        assert record["verdict"] == "winnable"
        assert played(Game(record["deal"], Rules(3)), record["moves"]).is_won


def test_no_time_means_unknown():
    assert solve("1", "--seconds", "1e-9").stdout.endswith("unknown\n")


@pytest.mark.parametrize("args", ["0", "2147483648", "one", "1 --draw 2", "1 --seconds 0", "1 --seconds nan"])
def test_bad_values_are_named(args):
    result = solve(*args.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert args.split()[-1] in result.stderr
