"""The table and the other screens share one tracker, one window and one recording."""

from contextlib import closing
from itertools import chain

import numpy as np
import pytest

from gesture_solitaire.app.app import STANDBY_AFTER_S
from gesture_solitaire.app.recording import Opening, from_fields
from gesture_solitaire.app.replay import Replay
from gesture_solitaire.app.session import Session
from gesture_solitaire.capture.devices import Webcam
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import TURN, Place
from gesture_solitaire.pointer import Device, Trigger
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.saved.store import Store
from gesture_solitaire.screens.camera import CameraForm
from gesture_solitaire.screens.play import Play
from gesture_solitaire.screens.table import TableScreen
from tests.support.hand import FPS, BlindfoldHand, desk
from tests.support.scripted import SIZE, Script

TO_THE_CAMERA_SCREEN = ("escape", "tab", *["tab"] * 5, "return")


@pytest.fixture
def play(monkeypatch, cameras):
    def play(script, record=None, **settings):
        cameras.extend(["Desk", "Lid"])
        store = Store(None)
        store.save_settings(Settings(auto_home=False, lesson_done=True, sound=False, **settings))
        with (
            Session(Opening.of(Game(7), store.settings, SIZE), store, record=record) as script.session,
            script.playing(store, monkeypatch, record is not None) as app,
            closing(Play(app, script.session, [])) as game,
        ):
            game.start_camera(Webcam("Desk"))
            game.run()
        return script.session

    return play


def assert_replays(video, live):
    with open_footage(video) as footage:
        replay = Replay(footage)
        list(replay.play())
        items = list(footage.items(from_fields))
    assert (replay.session.table.log, replay.session.table.cursor) == (live.table.log, live.table.cursor)
    return items


def test_a_hand_keeps_pointing_from_screen_to_screen(play):
    hand = BlindfoldHand()

    def act(*actions):
        for script.picture in chain(*actions):
            yield

    def squeeze(box, cursor):
        for _ in range(3):  # they steer by the pointer
            miss = np.divide(np.subtract(box.centre, cursor().at), SIZE)
            yield from act(hand.go(hand.at + miss), hand.rest(0.2))
        before, table = script.screen, script.session.table
        for _ in act(hand.bend(1), hand.rest(0.2), hand.bend(0), hand.rest(0.3)):
            yield
            if script.screen is not before:
                yield from script.wait(2)
                cursor = (
                    table.cursor
                    if isinstance(script.screen, TableScreen)
                    else script.screen.controller.cursor
                )
                assert cursor.device is Device.HAND

    def steps(script):
        table = script.session.table
        yield from act(hand.arrive(), hand.go((0.6, 0.6)))
        for label in ("Menu", "Camera"):
            yield from squeeze(next(b.box for b in table.buttons if b.label == label), lambda: table.cursor)
        assert isinstance(script.screen, CameraForm)
        yield from squeeze(script.button("Play by hand").box, lambda: script.screen.controller.cursor)
        assert isinstance(script.screen, TableScreen)
        yield from squeeze(table.layout.slots[Place.STOCK], lambda: table.cursor)

    script = Script(steps, lambda: script.picture, 1 / FPS)
    assert play(script).table.game.moves == (TURN,)


@pytest.mark.parametrize("ways", [["Cancel"], ["Lid", "Cancel"]])
def test_a_recording_holds_no_picture_from_other_screens_and_still_replays(play, tmp_path, ways):
    def steps(script):
        yield from script.keys(*TO_THE_CAMERA_SCREEN)
        yield from script.click(*ways)
        yield from script.wait(5)
        yield from script.keys("d")

    def film():
        return desk().shoot(None) * np.uint8(isinstance(script.screen, TableScreen))

    live = play(script := Script(steps, film), tmp_path / "game.mp4")
    frames = [item for item in assert_replays(tmp_path / "game.mp4", live) if isinstance(item, Frame)]
    assert len(frames) > 10
    assert all(frame.bgr.any() for frame in frames)


def test_calibrating_with_no_picture_offers_the_cameras_and_can_be_cancelled(play):
    def steps(script):
        script.app.tracking.use_camera(None)
        yield from script.keys("escape", "tab", *["tab"] * 6, "return")
        assert script.button("Calibrate")
        yield from script.keys("escape", "d")

    assert play(script := Script(steps)).table.game.moves == (TURN,)
    assert script.app.tracking.source is None


def test_the_clock_stands_while_another_screen_is_shown(play):
    def steps(script):
        yield from script.keys("d", "escape")
        yield from script.click("Camera")
        yield from script.wait(80)
        yield from script.keys("escape")

    assert play(Script(steps)).table.elapsed_s < 1


def test_full_screen_and_quit_work_on_every_screen(play):
    def steps(script):
        yield from script.keys(*TO_THE_CAMERA_SCREEN, "f11")
        assert isinstance(script.screen, CameraForm)
        assert script.is_full_screen
        yield from script.keys("ctrl+q")
        raise AssertionError("it did not quit")

    play(script := Script(steps))
    assert script.app.store.settings.full_screen


@pytest.mark.parametrize("dwell", [False, True])
def test_an_abandoned_game_lets_the_camera_and_screen_sleep_unless_the_player_dwells(play, dwell):
    def steps(script):
        camera = script.app.tracking.camera
        yield from script.wait(9)
        assert not camera.is_closed
        yield from script.wait(3)
        assert camera.is_closed == script.allows_screen_saver == (not dwell)
        assert ("asleep" in script.screen.status.message) == (not dwell)
        yield from script.keys("left shift")
        assert script.app.tracking.is_live
        assert not script.allows_screen_saver

    play(Script(steps, turn_s=STANDBY_AFTER_S / 10), trigger=Trigger.DWELL if dwell else Trigger.FIST)


def test_a_hand_in_view_keeps_the_game_awake(play, monkeypatch):
    monkeypatch.setattr("gesture_solitaire.app.app.STANDBY_AFTER_S", 3)
    hand = BlindfoldHand()

    def steps(script):
        for script.picture in chain(hand.arrive(), hand.rest(3)):
            yield
            assert not script.allows_screen_saver

    play(script := Script(steps, lambda: script.picture, 1 / FPS))
