import errno
import json
import os
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules, Scoring
from gesture_solitaire.pointer import Trigger
from gesture_solitaire.saved import store as store_module
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.saved.store import Store
from tests.support.games import games, played, won_game
from tests.support.mjpeg import wait_until

FILES = ["settings.json", "statistics.json", "game.json"]
CHOSEN = Settings(draw=3, scoring=Scoring.VEGAS, camera_name="Caméra \udcff")
BEGUN = played(Game(7), "T T")


def fill(store):
    store.save_settings(CHOSEN)
    store.save_game(won_game(), 100)
    store.save_game(BEGUN, 5)


def reopened(folder):
    with Store(folder) as store:
        return store


def holds_all(store):
    return (store.settings, store.statistics.summary().won, store.game) == (CHOSEN, 1, BEGUN)


@pytest.fixture
def filled(home):
    with Store(home) as store:
        fill(store)
    return home


def test_first_launch(home):
    store = reopened(home)
    assert (store.settings, store.game, store.take_problems()) == (Settings(), None, [])
    assert store.statistics.summary().played == 0


def test_everything_comes_back(filled):
    assert holds_all(reopened(filled))


@given(games)
@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_resumed_game_has_its_history_and_restarts_as_the_same_deal(home, game):
    with Store(home) as store:
        store.save_game(game.undo(), 12.5)
    store = reopened(home)
    assert (store.game, store.elapsed_s) == (game.undo(), 12.5)
    assert store.game.restart().position == game.start


def test_a_win_counts_once(home):
    with Store(home) as store:
        for game in (won_game(), won_game(), won_game().undo(), won_game()):
            store.save_game(game, 100)
    assert reopened(home).game is None
    with Store(home) as store:
        store.save_game(Game(2), 0)
    summary = reopened(home).statistics.summary()
    assert (summary.played, summary.won) == (1, 1)


def test_a_win_that_missed_the_statistics_is_counted_at_the_next_launch(home):
    with Store(home) as store:
        store.save_game(won_game(), 100)
    (home / "statistics.json").unlink()
    reopened(home)
    assert json.loads((home / "statistics.json").read_text())["results"][0]["won"]


def test_streaks_and_records():
    store = Store(None)
    vegas = played(Game(1, Rules(1, Scoring.VEGAS)), "6F")
    for game, elapsed_s in [
        (won_game(), 300),
        (Game(5).settle(), 9),  # only looked at, so not lost
        (won_game(), 200),
        (vegas, 9),
        (BEGUN, 9),
        (BEGUN.restart(), 0),  # still begun
        (won_game(), 400),
    ]:
        store.save_game(game, elapsed_s)
    summary = store.statistics.summary()
    assert (summary.played, summary.won, summary.streak, summary.best_streak) == (5, 3, 1, 2)
    assert (summary.fastest_win_s, summary.vegas_total) == (200, -47)
    assert summary.best_scores == {Scoring.STANDARD: won_game().score(), Scoring.VEGAS: -47}
    assert (store.statistics.summary(draw=1).played, store.statistics.summary(draw=3).streak) == (2, 3)


def assert_set_aside(path):
    damaged = path.read_bytes()
    with Store(path.parent) as store:
        [problem] = store.take_problems()
        fill(store)
    aside = path.with_suffix(".damaged-1.json")
    assert str(aside) in problem
    assert aside.read_bytes() == damaged
    assert reopened(path.parent).take_problems() == []


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    "damage", [b"", b'{"version": 1, "dr', b"\xff\x00\x81", b"[]", b"[" * 100_000], ids=len
)
def test_a_damaged_file_is_set_aside(filled, name, damage):
    (filled / name).write_bytes(damage)
    assert_set_aside(filled / name)


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("game.json", {"deal": 0, "moves": ""}),
        ("game.json", {"draw": 0}),
        ("game.json", {"moves": "T T 9Z"}),
        ("game.json", {"undone": "11"}),
        ("game.json", {"elapsed_s": float("nan")}),
        ("statistics.json", {"results": [{"won": True}]}),
    ],
)
def test_impossible_values_are_damage(filled, name, edit):
    path = filled / name
    path.write_text(json.dumps(json.loads(path.read_bytes()) | edit))
    assert_set_aside(path)


def test_a_second_damaged_file_does_not_replace_the_first(filled):
    for text in ("one", "two"):
        (filled / "game.json").write_text(text)
        reopened(filled)
    assert [path.read_text() for path in sorted(filled.glob("game.damaged*"))] == ["one", "two"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_by_notepad(filled, encoding):
    for path in (filled / name for name in FILES):
        path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert holds_all(reopened(filled))


@pytest.mark.parametrize("name", FILES)
def test_a_newer_file_is_left_alone(home, name):
    home.mkdir()
    (home / name).write_text('{"version": 2}')
    with Store(home) as store:
        fill(store)
    [problem] = store.take_problems()
    assert "newer version" in problem
    assert store.failure == problem
    assert (home / name).read_text() == '{"version": 2}'
    assert holds_all(store)


@pytest.mark.parametrize("text", ['{"version": 1.0, "draw": 3.0}', '{"version": "1", "draw": "3"}'])
def test_a_number_is_read_however_it_is_written(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    assert reopened(home).settings == Settings(draw=3)


def disk_is_full(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_spoils_nothing(filled, monkeypatch):
    monkeypatch.setattr(os, "fsync", disk_is_full)
    with Store(filled) as store:
        store.save_settings(Settings())
        store.save_game(won_game(), 1)
    assert "no space left" in store.failure
    assert holds_all(reopened(filled))
    assert not list(filled.glob("*.tmp"))


def test_saving_catches_up_by_itself_when_there_is_room_again(home, monkeypatch):
    monkeypatch.setattr(store_module, "RETRY_S", 0.02)
    with Store(home) as store:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", disk_is_full)
            fill(store)
            store.flush()
            assert "could not be saved" in store.failure
        wait_until(lambda: not store.failure)
        assert json.loads((home / "game.json").read_bytes())["moves"] == "T T"
    assert holds_all(reopened(home))


def test_a_disk_that_hangs_holds_up_one_move_and_is_reported(home, monkeypatch):
    answers = threading.Event()
    monkeypatch.setattr(store_module, "LONGEST_WAIT_S", 0.05)
    monkeypatch.setattr(os, "fsync", lambda _: answers.wait())
    with Store(home) as store:
        fill(store)
        failure = store.failure
        answers.set()
    assert ("does not answer" in failure, store.failure) == (True, "")
    assert holds_all(reopened(home))


@pytest.mark.parametrize("call", ["replace", "read_bytes"])
def test_a_file_that_another_program_holds_for_a_moment_is_waited_for(filled, monkeypatch, call):
    real, refusals = getattr(Path, call), [PermissionError(errno.EACCES, "Access is denied")] * 2

    def refuse_at_first(*arguments):
        if refusals:
            raise refusals.pop()
        return real(*arguments)

    monkeypatch.setattr(Path, call, refuse_at_first)
    with Store(filled) as store:
        store.save_game(played(BEGUN, "T"), 6)
        store.flush()
        assert (refusals, store.failure, store.take_problems()) == ([], "", [])


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere an open file can be replaced")
def test_so_is_one_that_is_really_held_on_windows(filled):
    with Store(filled) as store:
        threading.Timer(0.3, (filled / "game.json").open().close).start()
        store.save_game(played(BEGUN, "T"), 6)
        store.flush()
        assert store.failure == ""


def test_what_killed_writes_left_is_gone_at_the_next_launch(filled):
    (filled / "profiles").mkdir()
    for name in (".game-2.json.abc.tmp", "profiles/.1f.json.abc.tmp", "mine.tmp"):
        (filled / name).touch()
    reopened(filled)
    assert [path.name for path in filled.rglob("*.tmp")] == ["mine.tmp"]


def test_a_read_only_folder_stops_nothing(filled):
    filled.chmod(0o555)
    try:
        if os.access(filled, os.W_OK):
            pytest.skip("this user can write anywhere")
        with Store(filled) as store:
            assert holds_all(store)
            store.save_game(played(BEGUN, "T"), 6)
        assert "permission denied" in store.failure
    finally:
        filled.chmod(0o755)


def test_a_file_in_place_of_the_folder_stops_nothing(home):
    home.write_text("mine")
    with Store(home) as store:
        fill(store)
    assert store.failure
    assert home.read_text() == "mine"


def test_two_copies_keep_both_games_and_share_the_rest(home):
    with Store(home) as first, Store(home) as second:
        first.save_settings(replace(first.settings, sound=False))
        second.save_settings(replace(second.settings, draw=3))
        for store, deal in ((first, 11), (second, 12)):
            store.save_game(won_game(), 100)
            store.save_game(Game(deal), 0)
    with Store(home) as first, Store(home) as second:
        assert {first.game.deal, second.game.deal} == {11, 12}
        assert first.settings == Settings(sound=False, draw=3)
        assert first.statistics.summary().won == 2


def test_the_game_last_played_is_resumed_and_the_other_comes_after_it(home):
    with Store(home) as first:
        with Store(home) as second:
            first.save_game(BEGUN, 5)
            first.flush()
            time.sleep(0.02)  # Windows' clock can be this coarse
            second.save_game(won_game().undo(), 100)
        first.save_game(BEGUN, 9)  # closed last, with no move since
    with Store(home) as store:
        assert store.game == won_game().undo()
        store.save_game(won_game(), 101)
        store.save_game(Game(2), 0)
    store = reopened(home)
    assert (store.game, store.statistics.summary().played) == (BEGUN, 1)


def test_a_command_that_does_not_play_leaves_the_game_free(filled):
    with Store(filled, resume=False):
        assert reopened(filled).game == BEGUN


def typed(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_bytes(text if isinstance(text, bytes) else text.encode())
    return reopened(home)


@pytest.mark.parametrize(
    "text",
    [
        '{"Draw": 3, "four_color": true, "scoring": "Vegas", "sound": "no", "profile_name": "Zoë"}',
        '{"DRAW": " 3", "Four Colour": "On", "scoring": "VEGAS ", "sound": 0, "profileName": "Zoë"}',
        "{draw: 3, 'four-colour': True, // mine\n"
        " scoring: vegas, sound: off, \u201cprofile_name\u201d: 'Zoë',}",
        b'{"draw": 3, "four_colour": "y", "scoring": "vegas", "sound": "False", "profile_name": "Zo\xeb"}',
    ],
)
def test_settings_are_understood_as_people_type_them(home, text):
    store = typed(home, text)
    expected = Settings(draw=3, four_colour=True, scoring=Scoring.VEGAS, sound=False, profile_name="Zoë")
    assert (store.settings, store.take_problems()) == (expected, [])


@pytest.mark.parametrize(
    "field",
    [
        '"draw": 2',
        '"scoring": "golf"',
        '"sound": "loud"',
        '"sound": null',
        '"sund": false',
        '"trigger": "key"',
    ],
)
def test_a_field_that_is_not_understood_is_named_and_costs_no_other(home, field):
    text = f'{{"trigger": "dwell", "camera_name": "Brio", {field}}}'
    store = typed(home, text)
    [problem] = store.take_problems()
    assert field.partition(":")[0] in problem
    assert store.settings == Settings(trigger=Trigger.DWELL, camera_name="Brio")
    with Store(home) as store:
        store.save_settings(replace(store.settings, lesson_done=True))
    assert (home / "settings.damaged-1.json").read_text() == text
    assert reopened(home).take_problems() == []


def holders(home):
    return [path for path in home.rglob("*") if path.is_file() and b"t0ken" in path.read_bytes()]


@pytest.mark.parametrize(
    "address", ["http://127.0.0.1/t0ken/video", "localhost:1/ok?t0ken", "rtsp://me:t0ken@[::1]"]
)
def test_an_address_is_kept_only_in_a_private_file_and_only_while_it_is_chosen(home, address):
    assert typed(home, json.dumps({"camera_name": address})).camera == address
    assert holders(home) == [home / "private" / "camera.json"]
    if sys.platform != "win32":
        assert [path.stat().st_mode & 0o077 for path in (home / "private", *holders(home))] == [0, 0]
    with Store(home) as store:
        assert (store.camera, "t0ken" in repr(store.settings)) == (address, False)
        store.save_settings(replace(store.settings, camera_name="Brio"))
    assert (reopened(home).camera, holders(home)) == ("Brio", [])
