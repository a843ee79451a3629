from math import inf

import pygame
import pytest

from gesture_solitaire.app.pipeline import Pipeline
from gesture_solitaire.app.replay import Replay
from gesture_solitaire.app.script import Opening
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import TURN
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.table.inputs import Key, Resize
from gesture_solitaire.workbench import deck as deck_module
from gesture_solitaire.workbench.deck import Deck
from gesture_solitaire.workbench.screen import Workbench, plan


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(deck_module, "WORK_S", inf)


@pytest.fixture
def deck(clip):
    with open_footage(clip) as footage:
        yield Deck(Replay(footage, deal=7))


def frame_at(deck, now_s):
    deck.update(now_s)
    return deck.still.frame_index


def test_it_plays_in_time_at_any_speed_and_pauses(deck):
    assert [frame_at(deck, 5), frame_at(deck, 5.51)] == [0, 15]
    deck.change_speed(-1)
    assert frame_at(deck, 6.51) == 30
    deck.toggle()
    assert (frame_at(deck, 60), deck.next_due_s) == (30, inf)
    deck.toggle()
    assert [frame_at(deck, 70), frame_at(deck, 70.21)] == [30, 33]


def test_it_stops_at_the_end_and_then_plays_from_the_start(deck):
    deck.update(0)
    deck.update(100)
    assert (deck.is_playing, deck.still.game.moves) == (False, (TURN,))
    deck.toggle()
    assert (frame_at(deck, 101), deck.still.game.moves) == (0, ())


@pytest.mark.parametrize("kept", [4, 150])
def test_stepping_back_shows_what_was_there(deck, monkeypatch, kept):
    monkeypatch.setattr(deck_module, "MOST_KEPT", kept)
    hands = {}
    for count in [20, *[1] * 9]:
        deck.step(count)
        deck.update(0)
        hands[deck.still.frame_index] = deck.still.status.hand
    for index in range(28, 19, -1):
        deck.step(-1)
        assert (frame_at(deck, 0), deck.still.status.hand) == (index, hands[index])
    deck.step(-99)
    assert frame_at(deck, 0) == 0


def test_a_game_with_no_camera_plays_by_its_inputs(tmp_path):
    with Pipeline(Opening.of(Game(7), Settings(auto_home=False)), record=tmp_path / "keys.mp4") as pipeline:
        for time_s in (1, 2, 300):
            pipeline.handle(Key("d", time_s))
    with open_footage(tmp_path / "keys.mp4") as footage:
        bench = Workbench(Deck(Replay(footage)))
        for now_s in (0, 1.1, 2.2):
            bench.draw(pygame.Surface((640, 480)), now_s)
    assert (bench.deck.still.game.moves, bench.deck.duration_s) == ((TURN,) * 3, 300)


@pytest.mark.parametrize("size", [(640, 480), (800, 600), (700, 1400), (2560, 700), (3840, 2160)])
def test_keys_and_the_timeline_work_at_any_size_and_every_row_follows(deck, size):
    bench, surface, layout = Workbench(deck), pygame.Surface(size), plan(size)
    rows = [layout.camera, layout.board, layout.stages, layout.signatures, layout.transport]

    def shown(*messages):
        for message in messages:
            bench.handle(message)
        bench.draw(surface, 0)
        return [pygame.image.tobytes(surface.subsurface(row), "RGB") for row in rows]

    before = shown(Resize(size), Key("space", 0), Key("right", 0), Key("right", 0))
    assert deck.still.frame_index == 2
    at = 0.7, layout.transport.centre[1] / size[1]
    after = shown(*(PointerEvent(action, at, 0, Device.MOUSE) for action in (Action.PRESS, Action.RELEASE)))
    assert deck.still.sighting
    assert all(one != other for one, other in zip(before, after, strict=True))
    bench.handle(Key("escape", 0))
    assert bench.is_done
