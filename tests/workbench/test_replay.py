from math import inf

import pygame
import pytest

from gesture_solitaire.app.recording import Opening
from gesture_solitaire.app.replay import Replay
from gesture_solitaire.app.session import Session
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import TURN
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.table.inputs import Key, Resize
from gesture_solitaire.vision.hand import Stage
from gesture_solitaire.workbench import playback as playback_module
from gesture_solitaire.workbench import tiles
from gesture_solitaire.workbench.playback import Playback
from gesture_solitaire.workbench.replay import ReplayBench


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(playback_module, "WORK_S", inf)


@pytest.fixture
def playback(clip):
    with open_footage(clip) as footage:
        yield Playback(Replay(footage, deal=7))


def frame_at(playback, now_s):
    playback.update(now_s)
    return playback.snapshot.frame_index


def test_it_plays_in_time_at_any_speed_and_pauses(playback):
    assert [frame_at(playback, 5), frame_at(playback, 5.51)] == [0, 15]
    playback.change_speed(-1)
    assert frame_at(playback, 6.51) == 30
    playback.toggle()
    assert (frame_at(playback, 60), playback.next_due_s) == (30, inf)
    playback.toggle()
    assert [frame_at(playback, 70), frame_at(playback, 70.21)] == [30, 33]


def test_it_stops_at_the_end_and_then_plays_from_the_start(playback):
    playback.update(0)
    playback.update(100)
    assert (playback.is_playing, playback.snapshot.game.moves) == (False, (TURN,))
    playback.toggle()
    assert (frame_at(playback, 101), playback.snapshot.game.moves) == (0, ())


@pytest.mark.parametrize("kept", [4, 150])
def test_stepping_back_shows_what_was_there(playback, monkeypatch, kept):
    monkeypatch.setattr(playback_module, "MOST_CACHED", kept)
    hands = {}
    for count in [20, *[1] * 9]:
        playback.step(count)
        playback.update(0)
        hands[playback.snapshot.frame_index] = playback.snapshot.status.hand
    for index in range(28, 19, -1):
        playback.step(-1)
        assert (frame_at(playback, 0), playback.snapshot.status.hand) == (index, hands[index])
    playback.step(-99)
    assert frame_at(playback, 0) == 0


def test_a_switch_holds_at_once_in_play_and_tracks_a_paused_frame_again(playback):
    playback.update(0)
    playback.toggle_stage(Stage.WRIST)
    assert (frame_at(playback, 1.01), playback.snapshot.stages.without) == (30, {Stage.WRIST})
    playback.toggle()
    playback.toggle_stage(Stage.NETWORK)
    assert (frame_at(playback, 2), set(playback.snapshot.stages.votes)) == (30, {"centre", "circle"})


def test_a_game_with_no_camera_plays_by_its_inputs(tmp_path):
    with Session(Opening.of(Game(7), Settings(auto_home=False)), record=tmp_path / "keys.mp4") as session:
        for time_s in (1, 2, 300):
            session.handle(Key("d", time_s))
    with open_footage(tmp_path / "keys.mp4") as footage:
        bench = ReplayBench(Playback(Replay(footage)))
        for now_s in (0, 1.1, 2.2):
            bench.draw(pygame.Surface((640, 480)), now_s)
    assert (bench.playback.snapshot.game.moves, bench.playback.duration_s) == ((TURN,) * 3, 300)


@pytest.mark.parametrize("size", [(640, 480), (800, 600), (700, 1400), (2560, 700), (3840, 2160)])
def test_keys_and_the_timeline_work_at_any_size_and_every_row_follows(playback, size):
    bench, surface = ReplayBench(playback), pygame.Surface(size)

    def shown(*messages):
        for message in messages:
            bench.handle(message)
        bench.draw(surface, 0)
        rows = [body for tile, (_, body) in bench.grid.places.items() if tile is not tiles.BACKGROUND]
        return [pygame.image.tobytes(surface.subsurface(row), "RGB") for row in (*rows, bench.bar.box)]

    before = shown(Resize(size), Key("space", 0), Key("right", 0), Key("right", 0))
    assert playback.snapshot.frame_index == 2
    line = bench.transport.timeline
    at = (line.x + 0.7 * line.width) / size[0], line.centre[1] / size[1]
    after = shown(*(PointerEvent(action, at, 0, Device.MOUSE) for action in (Action.PRESS, Action.RELEASE)))
    assert playback.snapshot.stages.hand
    assert all(one != other for one, other in zip(before, after, strict=True))
    bench.handle(Key("escape", 0))
    assert bench.is_done
