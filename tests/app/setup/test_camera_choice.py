import time
from dataclasses import replace
from itertools import chain, count, repeat
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from gesture_solitaire.app.setup import camera_choice
from gesture_solitaire.app.setup.camera_address import disguised
from gesture_solitaire.app.setup.camera_choice import PLAYING, CameraForm, choose_camera
from gesture_solitaire.capture.devices import Device
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.source import State, Status
from gesture_solitaire.saved.store import Store
from gesture_solitaire.table.inputs import Key, Resize
from gesture_solitaire.ui.window import Typed, Window
from tests.calibration.window import SIZE, ScriptedLoop
from tests.support.hand import FPS, BlindfoldHand
from tests.support.mjpeg import MjpegServer, numbered_picture


class StandIn:
    """A camera that works at once, unless its name says that it is busy."""

    def __init__(self, source, clock):
        self.source = SimpleNamespace(label=source.label, remembered=source.label)
        self.is_closed = False
        self.status = Status(State.BUSY if "busy" in source.label else State.WORKING, "")

    def next_frame(self, timeout_s):
        return Frame(numbered_picture(0), 0, 0)

    def close(self):
        self.is_closed = True


@pytest.fixture
def names(monkeypatch):
    """The cameras that are plugged in."""
    names = []
    monkeypatch.setattr(camera_choice, "list_cameras", lambda: [Device(0, name, "") for name in names])
    return names


@pytest.fixture
def stand_ins(monkeypatch):
    monkeypatch.setattr(camera_choice, "Camera", StandIn)


def choose(script, store, camera=None, clock=time.monotonic):
    return choose_camera(ScriptedLoop(script, clock), store, camera)


def clicks(*labels):
    def script(loop):
        for label in labels:
            loop.click(label)
            yield

    return script


@pytest.mark.usefixtures("stand_ins")
class TestAttachedCameras:
    def test_one_click_plays_with_the_first(self, names):
        names += ["Lid", "Desk"]
        choice = choose(clicks("Play by hand"), store := Store(None))
        assert choice.camera.source.label == store.settings.camera_name == "Lid"

    def test_an_early_enter_does_not_choose_the_mouse(self, names):
        names.append("Lid")
        form = CameraForm(SimpleNamespace(now_s=lambda: 0), Store(None), None, PLAYING)
        form.handle(Resize((640, 480)))
        form.handle(Key("return", 0))
        assert not form.is_done

    def test_any_of_many_can_be_chosen_and_a_busy_one_cannot(self, names):
        names += ["busy", "B", "C", "D", "E"]

        def script(loop):
            first = loop.screen.camera
            assert not loop.button("Play by hand").enabled
            yield from clicks("More", "More", "E")(loop)
            assert first.is_closed
            yield from clicks("Play by hand")(loop)

        choose(script, store := Store(None))
        assert store.settings.camera_name == "E"

    def test_one_that_is_plugged_in_appears(self, names):
        def script(loop):
            assert loop.button("Play by mouse").primary
            names.append("Desk")
            yield from loop.until(lambda: loop.screen.camera)
            yield from clicks("Play by hand")(loop)

        assert choose(script, Store(None), clock=iter(range(999)).__next__).camera.source.label == "Desk"

    @pytest.mark.parametrize(("label", "stored"), [("Play by mouse", ""), ("Watch the demo", None)])
    def test_the_other_ways_on(self, names, label, stored):
        names.append("Lid")
        choice = choose(clicks(label), store := Store(None))
        assert (choice.camera is not None) == (choice.answer == camera_choice.DEMO) == (stored is None)
        assert store.settings.camera_name == stored

    def test_cancelling_returns_to_the_camera_in_use(self, names):
        names += ["Lid", "Desk"]
        choice = choose(
            clicks("Lid", "Cancel"), store := Store(None), StandIn(SimpleNamespace(label="Desk"), None)
        )
        assert (choice.camera.source.label, choice.camera.is_closed) == ("Desk", False)
        assert store.settings.camera_name is None


@pytest.mark.usefixtures("names")
@pytest.mark.parametrize("dwell", [False, True])
def test_the_screen_can_be_left_by_hand(dwell):
    hand, store, numbers = BlindfoldHand(), Store(None), count()
    store.save_settings(replace(store.settings, dwell=dwell))
    camera = StandIn(SimpleNamespace(label="Desk"), None)
    pictures = chain(hand.arrive(), hand.go((0.6, 0.6)), hand.rest(9))
    camera.next_frame = lambda _: Frame(next(pictures), (number := next(numbers)) / FPS, number)

    def script(loop):
        nonlocal pictures
        yield from loop.until(lambda: loop.screen.hand_at)
        for _ in range(3):  # they steer by the pointer
            miss = np.subtract(loop.share_of("Play by hand"), np.divide(loop.screen.hand_at, SIZE))
            pictures = chain(hand.go(hand.at + miss), hand.rest(9))
            yield from repeat(None, 18)
        pictures = chain(hand.bend(0 if dwell else 1), hand.rest(9))
        yield from repeat(None, 2 * FPS)

    assert choose(script, store, camera).answer == camera_choice.PLAY


@pytest.mark.usefixtures("names")
@pytest.mark.parametrize("login", [None, "ann:secret"])
def test_a_phone_is_remembered_unless_it_has_a_password(home, login):
    def script(loop):
        yield from clicks("Use a phone")(loop)
        loop.screen.handle(Typed("ftp://"))
        yield from clicks("Connect")(loop)
        loop.screen.handle(Key("ctrl+backspace", 0))
        loop.screen.handle(Typed(server.url.replace("http://", f"{login}@" if login else "")))
        yield from clicks("Connect")(loop)
        yield from loop.until(lambda: time.sleep(0.01) or loop.button("Play by hand").enabled)
        loop.screen.handle(Key("return", 0))  # the mouse is still over the phone's button
        yield

    with MjpegServer(login=login) as server, Store(home) as store, choose(script, store).camera as camera:
        assert camera.status.is_live
    assert store.settings.camera_name == (None if login else server.url)
    assert not any(b"secret" in path.read_bytes() for path in home.iterdir())


@pytest.mark.parametrize(
    "address",
    [
        "rtsp://ann:ZZZ@10.0.0.2:8554/live",
        "ann:ZZZ@phone.local/video",
        "http://ann.lee:7777@phone",
        "http://ann:Z@Z/Z=Z@10.0.0.2/video",
        "http://10.0.0.2:8080/video?user=ann&password=ZZ@Z",
        "http://ann:ZZ@10.0.0.2/video?token=ZZZ",
    ],
)
def test_no_part_of_a_password_shows_while_it_is_typed(address):
    for length in range(len(address) + 1):
        shown = disguised(address[:length])
        assert len(shown) == length
        assert not {"Z", "7"} & set(shown), shown


@pytest.mark.parametrize(
    "address", ["http://192.168.1.20:8080/video", "phone.local:4747/video", "rtsp://cam/live"]
)
def test_an_address_without_a_password_shows_whole(address):
    assert disguised(address) == address


def test_typing_reaches_the_screen():
    with Window() as window:
        pygame.event.post(pygame.event.Event(pygame.TEXTINPUT, text=":"))
        assert Typed(":") in window.events(0)
