import os
import subprocess
import sys
import threading
from dataclasses import replace

import pygame
import pytest

from gesture_solitaire.app.errands import ERRANDS, start_camera
from gesture_solitaire.app.play import open_app
from gesture_solitaire.app.script import from_fields
from gesture_solitaire.app.setup import camera_choice
from gesture_solitaire.app.watcher import Afresh, Blind
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.capture.camera import Camera, parse_source
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.klondike.moves import TURN, Place
from gesture_solitaire.table.effects import Request
from gesture_solitaire.table.inputs import Key
from gesture_solitaire.ui.window import Closed
from tests.support.hand import REACH
from tests.support.mjpeg import MjpegServer
from tests.table.sitter import advice_for

MENU_THEN_DEMO = ["escape", "tab", *["tab"] * 7, "return"]


def play(*keys, **options):
    with open_app(**options) as app:
        app.loop.post(*(Key(key, 0) for key in keys), Closed())
        app.run(ERRANDS)
    return app


def test_the_game_resumes_and_restarts_as_the_same_deal():
    first = play("d", "d", deal=7, draw=3).session.table.game
    assert play().session.table.game == first
    restarted = play("n", "tab", "right", "return").session.table.game
    assert (restarted.deal, restarted.rules.draw, restarted.can_undo) == (7, 3, False)


def test_asking_for_another_deal_or_draw_starts_afresh():
    play("d", deal=7)
    assert play(deal=8).session.table.game.deal == 8
    assert play(draw=3).session.table.game.rules.draw == 3


def test_the_saved_game_outlives_another_deal_until_a_move_is_made():
    begun = play("d", deal=7).session.table.game
    play(deal=8)
    resumed = play()
    assert (resumed.session.table.game, resumed.store.statistics.results) == (begun, ())
    play("d", deal=8)
    assert play().session.table.game.deal == 8


def test_a_new_deal_is_winnable_and_counts_the_old_game_as_lost():
    app = play("d", "n", "return", deal=7)
    assert app.session.table.game.deal != 7
    assert advice_for(app.session.table.game).line
    assert [(result.deal, result.won) for result in play().store.statistics.results] == [(7, False)]


def test_a_changed_setting_is_kept():
    play("f11")
    assert play().session.table.settings.full_screen


def test_the_mouse_plays_through_the_window():
    with open_app(deal=7) as app:
        at = app.session.table.layout.slots[Place.STOCK].centre
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.Event(kind, pos=at, button=pygame.BUTTON_LEFT))
        pygame.event.post(pygame.Event(pygame.QUIT))
        app.run(ERRANDS)
    assert app.session.table.game.moves == (TURN,)


def test_a_request_runs_its_errand_and_play_goes_on():
    with open_app(deal=7) as app:
        app.loop.post(*(Key(key, 0) for key in MENU_THEN_DEMO))
        app.run({Request.DEMO: lambda app: app.loop.post(Key("d", 0), Key("ctrl+q", 0))})
    assert app.session.table.game.moves == (TURN,)


def test_the_demo_plays_its_own_game_and_leaves_the_players_alone():
    with open_app(deal=7) as app:
        app.loop.post(*(Key(key, 0) for key in ["d", *MENU_THEN_DEMO]))
        threading.Timer(0.5, app.loop.post, [Closed()]).start()
        app.run(ERRANDS)
    game = play().session.table.game
    assert (game.deal, game.moves) == (7, (TURN,))


def message_shown(**settings):
    heard = []
    with open_app(deal=7) as app:

        def listen(item):
            if isinstance(item, Blind) and "Connecting" not in item.message:
                heard.append(item.message)
                app.loop.post(Closed())

        app.store.save_settings(replace(app.store.settings, **settings))
        app.session.listeners.append(listen)
        start_camera(app, None)
        app.run(ERRANDS)
    assert "Demo" in [button.label for button in app.session.table.buttons]
    return heard[0]


@pytest.mark.parametrize(
    ("remembered", "words"),
    [(None, "No camera was found"), ("Brio", "Brio was not found"), ("", "is off"), ("http://", "is off")],
)
def test_with_no_camera_it_says_so_and_offers_the_demo(monkeypatch, remembered, words):
    monkeypatch.setattr("gesture_solitaire.capture.devices._listed_by", lambda _: [])
    assert words in message_shown(camera_name=remembered)


def test_the_chosen_profile_is_used_unless_another_is_asked_for():
    with open_app() as app:
        profiles = Profiles(app.store)
        profiles.save(Profile("Ana"))
        profiles.choose("Ana")
    assert (play().profile.name, play(profile=Profile("Bo")).profile.name) == ("Ana", "Bo")


def test_a_first_run_with_a_camera_begins_by_choosing(monkeypatch):
    monkeypatch.setattr("gesture_solitaire.app.errands.list_cameras", lambda: ["a camera"])
    asked = []
    monkeypatch.setattr(
        camera_choice,
        "choose_camera",
        lambda *_: asked.append(1) or camera_choice.Choice(None, camera_choice.MOUSE),
    )
    for remembered in (None, ""):
        with open_app(deal=7) as app:
            app.store.save_settings(replace(app.store.settings, camera_name=remembered))
            start_camera(app, None)
    assert len(asked) == 1


def test_a_new_camera_and_a_new_profile_take_effect_at_once_and_are_recorded(monkeypatch, tmp_path):
    def calibrate(loop, camera, store, sounds):
        Profiles(store).save(Profile("Ana", reach=REACH))
        Profiles(store).choose("Ana")

    def listen(item):
        if isinstance(item, Frame) and not heard:
            app.loop.post(Closed())
            heard.append(item)

    heard, video = [], tmp_path / "game.mp4"
    monkeypatch.setattr("gesture_solitaire.app.setup.calibration.calibrate", calibrate)
    with MjpegServer() as phone, open_app(deal=7, record=video) as app:
        monkeypatch.setattr(
            camera_choice,
            "choose_camera",
            lambda loop, *_: camera_choice.Choice(
                Camera(parse_source(phone.url), loop.now_s), camera_choice.PLAY
            ),
        )
        app.session.listeners.append(listen)
        app.loop.post(*(Key(key, 0) for key in MENU_THEN_DEMO))
        app.run({Request.DEMO: ERRANDS[Request.CALIBRATE]})
    with open_footage(video) as recording:
        items = [item for item in recording.items(from_fields) if isinstance(item, Afresh | Frame)]
    assert (items[0], items[1].time_s) == (Afresh(Profile(reach=REACH)), heard[0].time_s)


def test_calibrating_with_no_picture_offers_the_cameras_and_can_be_cancelled(monkeypatch):
    monkeypatch.setattr("gesture_solitaire.capture.devices._listed_by", lambda _: [])
    screens = []
    with open_app(deal=7) as app:
        start_camera(app, None)
        monkeypatch.setattr(app.loop, "run", lambda screen: screens.append(screen) or screen.act("cancel"))
        ERRANDS[Request.CALIBRATE](app)
        assert app.camera
    assert [type(screen) for screen in screens] == [camera_choice.CameraForm]


def test_a_fault_in_tracking_ends_the_game_saved(monkeypatch):
    monkeypatch.setattr(Profile, "tracker", lambda _: 1 / 0)
    with MjpegServer() as phone, open_app(deal=7) as app:
        app.loop.post(Key("d", 0))
        start_camera(app, parse_source(phone.url))
        with pytest.raises(ZeroDivisionError):
            app.run(ERRANDS)
    assert play().session.table.game.moves == (TURN,)


def run_python(*arguments, **changes):
    environment = {name: value for name, value in (os.environ | changes).items() if value}
    return subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, text=True, timeout=120
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
@pytest.mark.parametrize("display", ["", ":none"])
def test_with_no_screen_it_says_so_and_runs_the_demo(display, home):
    code = (
        "from gesture_solitaire.cli import demo, main;"
        "demo.command.callback = lambda **options: print(options['headless'], options['deal']);"
        "main(['--deal', '7'])"
    )
    result = run_python("-c", code, SDL_VIDEODRIVER="", WAYLAND_DISPLAY="", DISPLAY=display)
    assert (result.returncode, result.stdout, "no screen" in result.stderr) == (0, "True 7\n", True)
    assert not home.exists()


def test_a_replay_needs_no_pygame():
    code = "import sys, gesture_solitaire.app.replay; print('pygame' in sys.modules)"
    assert run_python("-c", code).stdout == "False\n"
