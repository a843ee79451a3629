from pathlib import Path

import pygame
import pytest

from gesture_solitaire import HandPointer, Stage
from gesture_solitaire.app.pipeline import NoPicture
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.table.inputs import Key, Resize
from gesture_solitaire.workbench import tiles
from gesture_solitaire.workbench.live import POINTER, LiveBench
from tests.support.hand import FPS, BlindfoldHand, desk


class Sitter:
    def __init__(self, size=(1280, 800)):
        self.bench, self.surface = LiveBench(HandPointer(view="down")), pygame.Surface(size)
        self.hand, self.count = BlindfoldHand(), 0
        self.bench.handle(Resize(size))

    def film(self, pictures):
        for picture in pictures:
            self.count += 1
            self.bench.see(Frame(picture, self.count / FPS, self.count))

    def tiles(self):
        self.bench.draw(self.surface, 0)
        places = self.bench.grid.places.items()
        return {
            tile: pygame.image.tobytes(self.surface.subsurface(body), "RGB") for tile, (_, body) in places
        }

    def click(self, box):
        self.count += FPS  # or it would be a double click
        at = box.centre[0] / self.surface.width, box.centre[1] / self.surface.height
        for action in (Action.PRESS, Action.RELEASE):
            self.bench.handle(PointerEvent(action, at, self.count / FPS, Device.MOUSE))

    def press(self, key):
        self.bench.handle(Key(key, 0))


def changed(before, after):
    return {tile for tile in before if before[tile] != after[tile]}


@pytest.mark.parametrize("size", [(640, 480), (1280, 800), (640, 1400), (2560, 480)])
def test_every_tile_shows_something_with_no_hand_and_follows_one(size):
    sitter = Sitter(size)
    waiting = sitter.tiles()
    sitter.film([desk().shoot(None)] * 3)
    empty = sitter.tiles()
    assert changed(waiting, empty) == set(empty) - {POINTER}
    sitter.film(sitter.hand.go((0.3, 0.4)))
    assert changed(empty, sitter.tiles()) >= set(empty) - {tiles.BACKGROUND}
    sitter.bench.see(NoPicture(99, "Unplugged."))
    assert changed(waiting, sitter.tiles()) == {tiles.CAMERA}


def test_each_stage_has_a_switch_and_a_key_that_reach_the_tracker():
    sitter = Sitter()
    sitter.film(sitter.hand.arrive())
    for stage in Stage:
        sitter.click(sitter.bench.grid.switches[stage])
        sitter.film(sitter.hand.rest(0.1))
        assert sitter.bench.exhibit.stages.without == {stage}
        sitter.tiles()
        sitter.press(tiles.KEYS[stage])
    assert not sitter.bench.pointer.without


def test_each_tile_can_be_enlarged_and_escape_goes_back_before_it_closes():
    sitter = Sitter((640, 480))
    sitter.film(sitter.hand.arrive())
    for tile, (_, body) in sitter.bench.grid.places.items():
        sitter.click(body)
        assert list(sitter.tiles()) == [tile]
        sitter.press("escape")
    assert not sitter.bench.is_done
    sitter.press("escape")
    assert sitter.bench.is_done


def test_a_frozen_picture_stays_and_can_be_seen_whole():
    sitter = Sitter()
    sitter.film(sitter.hand.arrive())
    sitter.press("space")
    frozen = sitter.tiles()
    sitter.film(sitter.hand.go((0.2, 0.2)))
    sitter.press("w")
    assert changed(frozen, sitter.tiles()) == set(tiles.MASKS)


def test_saving_keeps_each_picture_and_survives_a_folder_that_is_read_only(tmp_path, monkeypatch):
    sitter, folder = Sitter(), tmp_path / "картинки"
    folder.mkdir()
    monkeypatch.chdir(folder)
    sitter.film(sitter.hand.arrive())
    for _ in range(3):
        sitter.press("s")
    files, expected = list(Path().iterdir()), pygame.image.tobytes(sitter.bench.picture(), "RGB")
    assert [pygame.image.tobytes(pygame.image.load(file), "RGB") for file in files] == [expected] * 3

    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "open", refuse)
    sitter.press("s")
    assert not sitter.bench.is_done
