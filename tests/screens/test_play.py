import os
import subprocess
import sys
import threading
from dataclasses import replace
from itertools import count

import pygame
import pytest
from click.testing import CliRunner

from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.capture.camera import parse_source
from gesture_solitaire.cli import main
from gesture_solitaire.klondike.moves import TURN, Place
from gesture_solitaire.screens.play import Play, open_game
from gesture_solitaire.table.inputs import Key, Tick
from gesture_solitaire.ui.window import Closed
from tests.saved.test_store import disk_is_full
from tests.support.mjpeg import MjpegServer
from tests.table.sitter import advice_for

MENU_THEN_DEMO = ["escape", "tab", *["tab"] * 7, "return"]


def play(*keys, **options):
    with open_game(**options) as game:
        game.app.loop.post(*(Key(key, 0) for key in keys), Closed())
        game.run()
    return game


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
    assert (resumed.session.table.game, resumed.app.store.statistics.results) == (begun, ())
    play("d", deal=8)
    assert play().session.table.game.deal == 8


def test_a_new_deal_is_winnable_and_counts_the_old_game_as_lost():
    game = play("d", "n", "return", deal=7)
    assert game.session.table.game.deal != 7
    assert advice_for(game.session.table.game).line
    assert [(result.deal, result.won) for result in play().app.store.statistics.results] == [(7, False)]


def test_a_changed_setting_is_kept():
    play("f11")
    assert play().session.table.settings.full_screen


def test_the_mouse_plays_through_the_window():
    with open_game(deal=7) as game:
        at = game.session.table.layout.slots[Place.STOCK].centre
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.Event(kind, pos=at, button=pygame.BUTTON_LEFT))
        pygame.event.post(pygame.Event(pygame.QUIT))
        game.run()
    assert game.session.table.game.moves == (TURN,)


def test_the_demo_plays_its_own_game_and_leaves_the_players_alone():
    with open_game(deal=7) as game:
        game.app.loop.post(*(Key(key, 0) for key in ["d", *MENU_THEN_DEMO]))
        threading.Timer(0.5, game.app.loop.post, [Closed()]).start()
        game.run()
    game = play().session.table.game
    assert (game.deal, game.moves) == (7, (TURN,))


def test_failing_saves_are_told_for_as_long_as_they_fail(monkeypatch):
    def caption():
        game.app.store.flush()
        game.session.poll()
        game.session.handle(Tick(next(minutes) * 60))
        return getattr(game.session.table.view.caption, "text", "")

    minutes = count(1)
    with open_game(deal=7) as game:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", disk_is_full)
            game.session.handle(Key("d", 0))
            assert ["no space left" in caption() for _ in range(3)] == [True] * 3
        assert "no space left" not in caption()


def test_quitting_unsaved_says_so_and_fails(monkeypatch):
    monkeypatch.setattr(os, "fsync", disk_is_full)
    monkeypatch.setattr(Play, "start_camera", lambda game, *_: game.app.loop.post(Key("d", 0), Closed()))
    result = CliRunner().invoke(main, ["play", "--deal", "7"])
    assert (result.exit_code, "Your game could not be saved" in result.stderr) == (1, True)


def message_shown(**settings):
    with open_game(deal=7) as game:
        app = game.app

        def listen(message):
            if "Demo" in [button.label for button in game.session.table.buttons]:
                app.loop.post(Closed())

        app.store.save_settings(replace(app.store.settings, **settings))
        game.start_camera(None)
        with app.loop.listening(listen):
            game.run()
    return app.tracking.status.message


@pytest.mark.parametrize(
    ("remembered", "words"),
    [(None, "No camera was found"), ("Brio", "Brio was not found"), ("", "is off"), ("http://", "is off")],
)
def test_with_no_camera_it_says_so_and_offers_the_demo(monkeypatch, remembered, words):
    monkeypatch.setattr("gesture_solitaire.capture.devices._listed_by", lambda _: [])
    assert words in message_shown(camera_name=remembered)


def test_the_chosen_profile_is_used_unless_another_is_asked_for():
    with open_game() as game:
        profiles = Profiles(game.app.store)
        profiles.save(Profile("Ana"))
        profiles.choose("Ana")
    assert (play().app.tracking.profile.name, play(profile=Profile("Bo")).app.tracking.profile.name) == (
        "Ana",
        "Bo",
    )


@pytest.mark.parametrize(("remembered", "asks"), [(None, True), ("", False)])
def test_a_first_run_with_a_camera_begins_by_choosing(monkeypatch, cameras, remembered, asks):
    cameras.append("Desk")
    asked = []
    monkeypatch.setattr("gesture_solitaire.screens.play.choose_camera", lambda app, view: asked.append(app))
    with open_game(deal=7) as game:
        game.app.store.save_settings(replace(game.app.store.settings, camera_name=remembered))
        game.start_camera(None)
    assert bool(asked) == asks


def test_a_fault_in_tracking_ends_the_game_saved(monkeypatch):
    def play_by_phone():
        with MjpegServer() as phone, open_game(deal=7) as game:
            game.app.loop.post(Key("d", 0))
            game.start_camera(parse_source(phone.url))
            game.run()

    monkeypatch.setattr(Profile, "tracker", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play_by_phone()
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
