from itertools import count

import pytest

from gesture_solitaire.app.demo import Demo
from gesture_solitaire.app.loop import Loop
from gesture_solitaire.app.session import Session
from gesture_solitaire.pointer import Action, Device, PointerEvent, Trigger
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.screens.demo import BY_FIST, BY_RETURN, DemoScreen, watch
from gesture_solitaire.table.inputs import Key
from gesture_solitaire.ui.sound import Sounds
from gesture_solitaire.ui.window import Window


def headless(frame_count):
    demo = Demo()
    session = Session(demo.opening())
    for seen in demo.track(session):
        session.handle(seen)
        if session.frame_count == frame_count:
            break
    return session.table


@pytest.mark.parametrize("press", [Key("escape", 0), PointerEvent(Action.PRESS, (0.1, 0.1), 0, Device.MOUSE)])
def test_a_slow_window_shows_the_same_game_until_the_watcher_stops_it(press):
    ticks = count()

    def clock():
        tick = next(ticks)
        if tick == 700:
            loop.post(press)
        return float(tick)

    with Window(size=(1280, 800)) as window:
        loop = Loop(window, clock)
        shown = watch(Demo(), loop, Sounds(), Settings(trigger=Trigger.DWELL, auto_home=False, sound=False))
    unseen = headless(shown.frame_count)
    assert 1 < len(shown.table.log) < 50
    assert (shown.table.log, shown.table.cursor.at) == (unseen.log, unseen.cursor.at)


@pytest.mark.parametrize("way_out", [BY_FIST, BY_RETURN])
def test_a_player_with_no_fist_stops_it_by_leaving_and_coming_back(way_out):
    screen = DemoScreen(None, iter(()), way_out)
    for action in (Action.MOVE, Action.CANCEL, Action.MOVE):
        assert not screen.is_done
        screen.handle(PointerEvent(action, (0.5, 0.5), 0, Device.HAND))
    assert screen.is_done == (way_out == BY_RETURN)
