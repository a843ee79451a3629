import time
from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from gesture_solitaire.capture.camera import Camera
from gesture_solitaire.capture.devices import Webcam
from gesture_solitaire.pointer import Trigger
from gesture_solitaire.saved.store import Store
from gesture_solitaire.screens.camera import DEMO, PLAY, choose_camera
from gesture_solitaire.screens.camera_address import disguised
from tests.support.hand import FPS, BlindfoldHand, desk
from tests.support.mjpeg import MjpegServer
from tests.support.scripted import SIZE, Script


@pytest.fixture
def choose(monkeypatch, cameras):
    def choose(script, store=None, in_use=None, **options):
        """The answer, the name of the camera that is left open, and the name that is stored."""
        script = script if isinstance(script, Script) else Script(script, lambda: desk().shoot(None))
        with script.playing(store or Store(None), monkeypatch, **options) as app:
            app.tracking.use_camera(in_use and Webcam(in_use))
            answer, camera = choose_camera(app), app.tracking.camera
            return answer, camera and camera.source.label, app.store.camera

    return choose


def clicks(*labels):
    return lambda script: script.click(*labels)


def test_one_click_plays_with_the_first(choose, cameras):
    cameras += ["Lid", "Desk"]
    assert choose(clicks("Play by hand")) == (PLAY, "Lid", "Lid")


def test_an_early_enter_does_not_choose_the_mouse(choose, cameras):
    cameras.append("busy")
    assert choose(lambda script: script.keys("return")) == (None, "busy", None)


def test_any_of_many_can_be_chosen_and_a_busy_one_cannot(choose, cameras):
    cameras += ["busy", "B", "C", "D", "E"]

    def steps(script):
        first = script.app.tracking.camera
        yield from script.wait(3)
        assert not script.button("Play by hand").enabled
        yield from script.click("More", "More", "E")
        assert first.is_closed
        yield from script.click("Play by hand")

    assert choose(steps) == (PLAY, "E", "E")


def test_one_that_is_plugged_in_appears(choose, cameras):
    def steps(script):
        assert script.button("Play by mouse").primary
        cameras.append("Desk")
        yield from script.until(lambda: script.app.tracking.camera)
        yield from script.click("Play by hand")

    assert choose(steps) == (PLAY, "Desk", "Desk")


@pytest.mark.parametrize(
    ("label", "result"), [("Play by mouse", ("mouse", None, "")), ("Watch the demo", (DEMO, "Lid", None))]
)
def test_the_other_ways_on(choose, cameras, label, result):
    cameras.append("Lid")
    assert choose(clicks(label)) == result


def test_cancelling_returns_to_the_camera_in_use(choose, cameras):
    cameras += ["Lid", "Desk"]
    assert choose(clicks("Lid", "Cancel"), in_use="Desk") == ("cancel", "Desk", None)


@pytest.mark.parametrize("dwell", [False, True])
def test_the_screen_can_be_left_by_hand(choose, dwell):
    hand, store = BlindfoldHand(), Store(None)
    store.save_settings(replace(store.settings, trigger=Trigger.DWELL if dwell else Trigger.FIST))

    def act(*actions):
        for script.picture in chain(*actions):
            yield

    def steps(script):
        yield from act(hand.arrive(), hand.go((0.6, 0.6)))
        for _ in range(3):  # they steer by the pointer
            at = np.divide(script.screen.controller.cursor.at, SIZE)
            yield from act(hand.go(hand.at + script.share_of("Play by hand") - at), hand.rest(0.2))
        yield from act(hand.bend(0 if dwell else 1), hand.rest(2))

    script = Script(steps, lambda: script.picture, 1 / FPS)
    assert choose(script, store, "Desk")[0] == PLAY


@pytest.mark.parametrize("login", [None, "ann:secret"])
def test_a_phone_is_remembered_but_not_in_the_settings(choose, home, login):
    def steps(script):
        yield from script.click("Use a phone")
        yield from script.type("ftp://")
        yield from script.click("Connect")
        yield from script.keys("ctrl+backspace")
        yield from script.type(server.url.replace("http://", f"{login}@" if login else ""))
        yield from script.click("Connect")
        script.turn_s = 0.005
        yield from script.until(lambda: time.sleep(0.01) or script.button("Play by hand").enabled)
        yield from script.keys("return")

    with MjpegServer(login=login) as server, Store(home) as store:
        answer, _, stored = choose(Script(steps), store, camera=Camera)
    assert (answer, stored) == (PLAY, server.url.replace("//", f"//{login}@" if login else "//"))
    assert "127.0.0.1" not in (home / "settings.json").read_text()


@pytest.mark.parametrize(
    "address",
    [
        "rtsp://ann:ZZZ@10.0.0.2:8554/live",
        "ann:ZZZ@phone.local/video",
        "http://ann.lee:7777@phone",
        "http://ann:Z@Z/Z=Z@10.0.0.2/video",
        "http://10.0.0.2:8080/video?user=ann&password=ZZ@Z",
        "http://ann:ZZ@10.0.0.2/video?token=ZZZ",
        "http://10.0.0.2:8080/ZZZ/video",
        "localhost:8080/ok?ZZZ",
        "phone/video#Z@Z.Z/Z",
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
