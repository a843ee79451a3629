import os
import subprocess
import sys
import threading

import pygame
import pytest

from gesture_solitaire.app.play import open_app
from gesture_solitaire.klondike.moves import TURN, Place
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.table.effects import Request
from gesture_solitaire.table.inputs import Key
from gesture_solitaire.table.table import Table
from gesture_solitaire.ui.window import Closed
from tests.table.sitter import advice_for

MENU_THEN_DEMO = ["escape", "tab", *["tab"] * 7, "return"]


def play(*keys, **options):
    with open_app(**options) as app:
        app.loop.post(*(Key(key, 0) for key in keys), Closed())
        app.run({})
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
        app.run({})
    assert app.session.table.game.moves == (TURN,)


def test_what_another_thread_posts_is_played_and_its_inputs_replay():
    with open_app(deal=7) as app:
        table, heard = app.session.table, []
        again = Table(table.game, table.settings, table.layout.size)
        app.session.listeners.append(heard.append)
        squeeze = [
            PointerEvent(action, (0.06, 0.1), 0, Device.HAND) for action in (Action.PRESS, Action.RELEASE)
        ]
        threading.Timer(0.05, app.loop.post, [*squeeze, Key("n", 0), Key("return", 0), Closed()]).start()
        app.run({})
    for event in heard:
        again.handle(event)
    assert (again.game, again.log, table.log[0].move) == (table.game, table.log, TURN)


def test_a_request_runs_its_errand_and_play_goes_on():
    with open_app(deal=7) as app:
        app.loop.post(*(Key(key, 0) for key in MENU_THEN_DEMO))
        app.run({Request.DEMO: lambda app: app.loop.post(Key("d", 0), Key("ctrl+q", 0))})
    assert app.session.table.game.moves == (TURN,)


def run_python(code, **changes):
    environment = {name: value for name, value in (os.environ | changes).items() if value}
    return subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=60
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
@pytest.mark.parametrize("display", ["", ":none"])
def test_no_screen_is_an_error_of_its_own(display, home):
    code = "from gesture_solitaire.app.play import open_app; open_app().__enter__()"
    assert "NoScreenError" in run_python(code, SDL_VIDEODRIVER="", WAYLAND_DISPLAY="", DISPLAY=display).stderr
    assert not home.exists()


def test_the_table_needs_no_pygame_and_the_window_no_opencv():
    code = (
        "import sys, gesture_solitaire.app.session; print('pygame' in sys.modules);"
        "import gesture_solitaire.app.play; print('cv2' in sys.modules)"
    )
    assert run_python(code, PYGAME_HIDE_SUPPORT_PROMPT="1").stdout.split() == ["False", "False"]
