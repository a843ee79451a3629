import errno
import shutil
import subprocess
import sys
import threading
from dataclasses import dataclass
from types import SimpleNamespace

import msgspec
import numpy as np
import pytest

from gesture_solitaire.capture import containers
from gesture_solitaire.capture import recorder as recorder_module
from gesture_solitaire.capture.containers import Mp4
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.jpeg import as_recorded
from gesture_solitaire.capture.recorder import Recorder
from gesture_solitaire.capture.timeline import timeline_path
from gesture_solitaire.errors import UserError
from tests.support.mjpeg import number_of, numbered_picture

each_container = pytest.mark.parametrize("suffix", [".avi", ".mkv", ".mp4"])


@dataclass(frozen=True)
class Header:
    deal: int


@dataclass(frozen=True)
class Click:
    place: tuple[float, float]
    note: str = ""


def parse_click(value):
    return msgspec.convert(value, Click)


def record(path, times_s=tuple(n / 30 for n in range(10)), **options):
    """A frame at each time, each followed by a click."""
    with Recorder(path, Header(7), **options) as recorder:
        for number, time_s in enumerate(times_s):
            recorder.add_frame(Frame(numbered_picture(number), time_s, number))
            recorder.add_entry(Click((number, 0)))
    return recorder


def replay(path):
    with open_footage(path) as recording:
        assert recording.header(Header) == Header(7)
        items = list(recording.items(parse_click))
        return [number_of(item.bgr) for item in items if isinstance(item, Frame)], recording.warning


def as_a_player_sees_it(path):
    timeline_path(path).unlink()
    with open_footage(path) as video:
        return {number_of(frame.bgr): frame.time_s for frame in video}


@each_container
def test_a_replay_gets_the_very_pixels_times_and_order(tmp_path, suffix):
    random = np.random.default_rng(0)
    path, played = tmp_path / f"Партия 1{suffix}", []
    with Recorder(path, Header(7)) as recorder:
        for number, size in enumerate([(48, 64), (48, 64), (75, 33), (48, 64)]):
            for _ in range(number):
                played.append(Click(tuple(random.random(2)), "two\nlines\u2028é"))
                recorder.add_entry(played[-1])
            noise = random.integers(0, 256, (*size, 3), np.uint8)
            played.append(as_recorded(Frame(noise, 1000 + number + random.random(), number)))
            assert recorder.add_frame(played[-1]) is played[-1]

    def exactly(item):
        return (item.bgr.tolist(), item.time_s, item.index) if isinstance(item, Frame) else item

    with open_footage(path) as recording:
        assert list(map(exactly, recording.items(parse_click))) == list(map(exactly, played))
        assert list(map(exactly, recording)) == [exactly(item) for item in played if isinstance(item, Frame)]
        recording.seek(3)
        assert exactly(recording.read()) == exactly(played[-1])
        assert recording.warning is None


@each_container
def test_other_players_show_each_picture_at_its_time(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(containers, "PART_BYTES", 50_000)
    gaps_s = [1 / 30] * 20 + [1 / 60] * 30 + [1 / 10] * 10 + [600] + [1 / 30] * 10
    times_s = 50 + np.cumsum(gaps_s)
    record(tmp_path / f"game{suffix}", times_s)
    shown_s = as_a_player_sees_it(tmp_path / f"game{suffix}")
    assert len(shown_s) >= (55 if suffix == ".avi" else len(times_s))  # AVI shows 30 a second at most
    for number, time_s in shown_s.items():
        assert time_s == pytest.approx(times_s[number] - times_s[0], abs=0.06)


@each_container
def test_a_game_played_by_mouse_alone(tmp_path, suffix):
    path = tmp_path / f"game{suffix}"
    with Recorder(path, Header(7)) as recorder:
        recorder.add_entry(Click((1, 2)))
    with open_footage(path) as recording:
        assert (list(recording.items(parse_click)), recording.warning) == ([Click((1, 2))], None)
    assert len(as_a_player_sees_it(path)) == 1


def test_a_clock_that_starts_again_is_kept_as_it_was(tmp_path):
    recorder = record(tmp_path / "game.mp4", [5.0, 6.0, 0.0, 1.0])
    with open_footage(recorder.path) as recording:
        assert [frame.time_s for frame in recording] == [5, 6, 0, 1]
    assert recorder.duration_s == 2


KILLED = """
import os, sys, time, pathlib, numpy
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.recorder import Recorder
from tests.support.mjpeg import numbered_picture
recorders = [Recorder(pathlib.Path(name), {"deal": 7}) for name in sys.argv[1:]]
for recorder in recorders:
    for number in range(20):
        recorder.add_frame(Frame(numbered_picture(number), number / 30, number))
    while recorder.frame_count < 20:
        time.sleep(0.01)
os._exit(9)
"""


def test_a_recording_survives_a_kill(tmp_path, pytestconfig):
    paths = [tmp_path / f"game{suffix}" for suffix in (".avi", ".mkv", ".mp4")]
    assert subprocess.run([sys.executable, "-c", KILLED, *paths], cwd=pytestconfig.rootpath).returncode == 9
    for path in paths:
        seen, warning = replay(path)
        assert seen[:19] == list(range(19))
        assert "cut short" in warning
        assert list(as_a_player_sees_it(path)) == list(range(20))


@pytest.mark.parametrize("existing", ["game.mp4", "game.mp4.timeline.jsonl"])
def test_neither_file_is_overwritten_unasked(tmp_path, existing):
    (tmp_path / existing).write_text("precious")
    with pytest.raises(UserError, match=f"{existing} already exists"):
        record(tmp_path / "game.mp4")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(existing, "precious")]
    record(tmp_path / "game.mp4", force=True)
    assert replay(tmp_path / "game.mp4") == (list(range(10)), None)


@pytest.mark.parametrize(("name", "cause"), [("game.webm", "should end in"), ("no/game.mp4", "not exist")])
def test_a_place_that_cannot_be_recorded_to(tmp_path, name, cause):
    with pytest.raises(UserError, match=cause):
        Recorder(tmp_path / name)


def test_a_full_disk_stops_the_recording_and_keeps_the_rest(tmp_path, monkeypatch):
    add = Mp4.add

    def add_until_full(self, jpeg, time_s):
        if time_s > 0.15:
            raise OSError(errno.ENOSPC, "No space left on device")
        return add(self, jpeg, time_s)

    monkeypatch.setattr(Mp4, "add", add_until_full)
    recorder = record(tmp_path / "game.mp4")
    assert recorder.problem == f"Recording to {recorder.path} stopped: no space left on device."
    seen, warning = replay(recorder.path)
    assert seen == list(range(5))
    assert "cut short" in warning


def test_it_stops_while_there_is_still_room_for_the_game(tmp_path, monkeypatch):
    path, total = tmp_path / "game.mp4", 10**12
    room = recorder_module.RESERVE_BYTES + 15_000
    monkeypatch.setattr(
        shutil, "disk_usage", lambda _: SimpleNamespace(total=total, free=room - path.stat().st_size)
    )
    assert "nearly full" in record(path, range(50)).problem
    assert path.stat().st_size < 15_500
    seen, warning = replay(path)
    assert seen == list(range(max(len(seen), 2)))
    assert "cut short" in warning


def test_a_stuck_disk_holds_up_nothing_and_fills_no_memory(tmp_path, monkeypatch):
    add, unstuck = Mp4.add, threading.Event()
    monkeypatch.setattr(Mp4, "add", lambda *arguments: unstuck.wait() and add(*arguments))
    monkeypatch.setattr(recorder_module, "LARGEST_BACKLOG_BYTES", 20_000)
    with Recorder(tmp_path / "game.mp4", Header(7)) as recorder:
        for number in range(50):
            assert (
                number_of(recorder.add_frame(Frame(numbered_picture(number), number, number)).bgr) == number
            )
        unstuck.set()
    assert "too slow" in recorder.problem
    seen, warning = replay(recorder.path)
    assert seen == list(range(recorder.frame_count))
    assert 0 < len(seen) < 20
    assert "cut short" in warning


@pytest.mark.parametrize("cut", [lambda path: path, timeline_path], ids=["video", "timeline"])
def test_either_file_cut_anywhere_plays_as_far_as_it_goes(tmp_path, cut):
    path = record(tmp_path / "game.mkv").path
    whole = cut(path).read_bytes()
    for share in np.linspace(0.3, 0.98, 12):
        cut(path).write_bytes(whole[: int(share * len(whole))])
        seen, warning = replay(path)
        assert seen == list(range(max(len(seen), 1)))
        assert "cut short" in warning


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_timeline_saved_by_an_editor(tmp_path, encoding):
    path = record(tmp_path / "game.mp4").path
    text = timeline_path(path).read_text().replace(",", ", ").replace("\n", "\r\n\r\n").rstrip()
    timeline_path(path).write_bytes(text.encode(encoding))
    assert replay(path) == (list(range(10)), None)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"start","version":2', '"opening","version":3', "newer version"),
        ('"time_s":0.1,', '"time_s":"soon",', "Line 8 of .*time_s"),
        ('"time_s":0.1,', '"time_s":0.1', "Line 8 of .*malformed"),
        ('"place":[2,0]', '"place":"here"', "Line 7 of .*place"),
        ('"deal":7', '"deal":[]', "Line 1 of .*deal"),
        ('"start","version":2,"header"', '"entry","value"', "start is missing"),
    ],
)
def test_a_timeline_that_is_damaged_or_newer_is_an_error(tmp_path, old, new, message):
    path = record(tmp_path / "game.mp4").path
    timeline_path(path).write_text(timeline_path(path).read_text().replace(old, new))
    with pytest.raises(UserError, match=message):
        replay(path)


def test_a_damaged_frame_is_skipped_and_another_video_is_noticed(tmp_path):
    path = record(tmp_path / "game.mp4").path
    data = path.read_bytes()
    path.write_bytes(data.replace(as_recorded(Frame(numbered_picture(4), 0, 0)).jpeg[-600:], bytes(600)))
    seen, warning = replay(path)
    assert seen == [0, 1, 2, 3, 5, 6, 7, 8, 9]
    assert "damaged" in warning

    path.write_bytes(data[::-1])
    with pytest.raises(UserError, match="is not the video"):
        open_footage(path)
