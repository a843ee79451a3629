import re
import runpy
import shutil
import subprocess
import sys
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pygame
import pytest

import gesture_solitaire
from gesture_solitaire import HandPointer, Stage, UserError, load_profile
from gesture_solitaire.app.replay import Replay
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.library import pointer as pointer_module
from gesture_solitaire.library.sources import footage_path, read
from gesture_solitaire.saved.store import Store
from tests.support.hand import FPS, SCENE, BlindfoldHand, desk
from tests.support.mjpeg import MjpegServer

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "library.md").read_text("utf-8")


class Show:
    """Gives a pointer pictures, and returns all its events but the moves."""

    def __init__(self, **options):
        self.pointer, self.count = HandPointer(view="down", **options), 0

    def __call__(self, *films):
        events = []
        for picture in chain(*films):
            self.count += 1
            events += self.pointer.update(picture, self.count / FPS)
        return [event for event in events if event.action != "move"]


def actions(events):
    return [event.action for event in events]


@pytest.mark.parametrize("example", re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL), ids=lambda _: "")
def test_each_example_of_the_page_runs(example, clip, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(clip, "demo.mp4")
    Profiles(Store(None)).save(Profile("Ana"))
    monkeypatch.setattr(pointer_module, "read", lambda source: read(source or clip))
    exec(example, {})
    assert capsys.readouterr().out


def test_every_exported_name_exists():
    assert all(getattr(gesture_solitaire, name).__name__ == name for name in gesture_solitaire.__all__)


def test_it_loads_no_window_system(clip):
    program = (
        "import sys, gesture_solitaire as g; p = g.HandPointer(); next(p.events(sys.argv[1]));"
        "p.stages.masks; assert 'pygame' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program, clip], check=True)


def test_the_pointer_is_the_games(clip):
    with open_footage(clip) as footage:
        played = [moment.status.pointer for moment in Replay(footage).play() if moment.status.pointer]
    events = list(HandPointer().events(clip))
    assert [event.position for event in events if event.action == "move"] == played
    assert [event.action for event in events if event.action != "move"] == ["press", "release", "cancel"]


def test_a_drag_presses_and_releases_where_the_hand_was():
    hand = BlindfoldHand()
    press, release = Show()(hand.arrive(), hand.drag((0.3, 0.4), (0.7, 0.6)))
    assert actions([press, release]) == ["press", "release"]
    assert [*press.position, *release.position] == pytest.approx([0.3, 0.4, 0.7, 0.6], abs=0.1)


def test_a_silent_camera_cancels_a_press_in_its_place():
    hand, show = BlindfoldHand(), Show()
    press, cancel = show(hand.arrive(), hand.go((0.7, 0.6)), hand.bend(1), [None] * FPS)
    assert actions([press, cancel]) == ["press", "cancel"]
    assert cancel.position == pytest.approx(press.position, abs=0.03)
    assert (show.pointer.is_pressed, show.pointer.stages) == (False, None)


def test_with_dwell_a_rest_presses_the_next_releases_and_a_fist_does_nothing():
    hand, show = BlindfoldHand(), Show(trigger="dwell")
    assert show(hand.arrive(), hand.go((0.3, 0.4)), hand.bend(1), hand.go((0.7, 0.4)), hand.bend(0)) == []
    assert actions(show(hand.rest(2.5))) == ["press"]
    assert actions(show(hand.go((0.3, 0.6)), hand.rest(1.2))) == ["release"]


def test_with_the_key_trigger_the_programs_key_presses():
    hand, show = BlindfoldHand(), Show(trigger="key")
    assert show(hand.arrive(), hand.squeeze((0.3, 0.4))) == []
    for is_down, action in ((True, "press"), (False, "release")):
        show.pointer.is_key_down = is_down
        assert actions(show(hand.rest(0.1))) == [action]


def test_a_live_camera_gives_events_and_outlasts_a_dropped_link():
    with MjpegServer(lambda number: desk().shoot((320 + 80 * np.sin(number / 15), 260))) as phone:
        pointer = HandPointer(view="down")
        frames = pointer.frames(phone.url)
        events = chain.from_iterable(islice(frames, 2000))
        assert next(events).action == "move"
        phone.drop()
        assert "cancel" in (event.action for event in events)
        assert "127.0.0.1" in pointer.trouble
        frames.close()


def test_opening_a_local_camera_leaves_a_program_s_proxy_and_standard_error_alone():
    code = """
import contextlib, os
from gesture_solitaire import HandPointer, UserError
os.environ["no_proxy"] = "mine"
with contextlib.suppress(UserError):
    next(HandPointer().frames("57"))
os.write(2, os.environ["no_proxy"].encode())
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stderr.endswith(b"mine")


@pytest.mark.parametrize("source", ["missing.mp4", "no such camera", Path("missing")])
def test_a_source_that_is_not_there_is_an_error(source):
    with pytest.raises(UserError):
        next(HandPointer().events(source))


@pytest.mark.parametrize(
    "source", [None, 0, "1", "", "USB Camera", "http://ana:secret@phone/a.mp4", "ana:secret@phone/a.mp4"]
)
def test_a_camera_is_not_taken_for_footage(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("1").mkdir()
    assert footage_path(source) is None


@pytest.mark.parametrize("options", [{"view": "up"}, {"trigger": "wink"}, {"without": ["colour"]}])
def test_an_unknown_name_is_refused(options):
    with pytest.raises(ValueError, match="not a valid"):
        HandPointer(**options)


def test_a_profile_is_loaded_by_name():
    Profiles(Store(None)).save(Profile("Ana", skin_tone=(150, 20, -20)))
    assert load_profile("Ana").skin_tone == (150, 20, -20)
    with pytest.raises(UserError, match='There are: "Ana"'):
        HandPointer("Bo")


def test_the_stages_show_the_hand_and_later_frames_leave_them_alone():
    hand, show = BlindfoldHand(), Show()
    show(hand.arrive())
    stages = show.pointer.stages
    show(hand.go((0.9, 0.9)), hand.bend(1))
    row, column = np.argwhere(stages.finder_map == stages.finder_map.max()).mean(axis=0)
    assert np.linalg.norm(2 * np.array([column, row]) - stages.hand.palm) < SCENE.radius_px
    assert all(mask.shape == stages.picture.shape[:2] and mask.any() for mask in stages.masks.values())
    assert stages.whole.masks["cleaned"][tuple(round(at / 2) for at in stages.hand.palm[::-1])]
    for name, nearest in stages.nearest.items():
        assert min(nearest, key=lambda posture: nearest[posture].error) == stages.hand.votes[name]
    assert sum(stages.votes.values()) > 0 > sum(show.pointer.stages.votes.values())


@pytest.mark.parametrize("size", [(8, 8), (20, 900), (480, 640), (1081, 1923)])
def test_there_are_stages_of_any_frame_with_no_hand(size):
    pointer = HandPointer()
    pointer.update(np.full((*size, 3), 90, np.uint8), 0)
    stages = pointer.stages
    arrays = (stages.finder_map, stages.distances, *stages.masks.values())
    assert {array.shape for array in arrays} == {stages.background.shape[:2]}
    assert (stages.signatures, stages.nearest, stages.votes) == ({}, {}, {})


def test_a_voter_that_is_switched_off_casts_nothing():
    hand, show = BlindfoldHand(), Show(without=["wrist"])
    show(hand.arrive())
    assert set(show.pointer.stages.votes) == {"centre", "circle", "network"}
    show.pointer.without.add(Stage.FINDER)
    show(hand.go((0.3, 0.4)))
    assert set(show.pointer.stages.votes) == {"centre", "circle"}


def test_the_painting_program_paints_with_the_colour_that_was_picked(monkeypatch):
    hand = BlindfoldHand()
    film = chain(hand.arrive(), hand.squeeze((0.69, 0.05)), hand.drag((0.3, 0.6), (0.7, 0.6)))
    frames = (Frame(picture, index / FPS, index) for index, picture in enumerate(film))
    monkeypatch.setattr(pointer_module, "read", lambda _: frames)
    program = ROOT / "examples" / "paint.py"
    paper = runpy.run_path(program)["paint"](None)
    assert {tuple(paper.get_at((400, y))) for y in range(100, 600)} == {
        tuple(pygame.Color(name)) for name in ("ivory", "royalblue")
    }
    assert len(program.read_text().splitlines()) < 60
