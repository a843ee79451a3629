"""From a first launch to the table, for each kind of player and camera."""

from contextlib import closing

import pytest

from gesture_solitaire.app.demo import SHORT_DEALS
from gesture_solitaire.app.recording import Opening
from gesture_solitaire.app.replay import Replay
from gesture_solitaire.app.session import Session
from gesture_solitaire.app.tuning import tuning_for
from gesture_solitaire.capture.devices import Webcam
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.capture.stream import Stream
from gesture_solitaire.klondike.advisor import Advisor
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.pointer import Action, CameraView, Device, PointerEvent, Trigger
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.saved.store import Store
from gesture_solitaire.screens.form import Form
from gesture_solitaire.screens.play import Play
from gesture_solitaire.simulation.player import winning_plan
from tests.support.hand import desk
from tests.support.scripted import SIZE, Script

DEAL = SHORT_DEALS[1]


@pytest.fixture
def launch(monkeypatch, cameras, home):
    def launch(script, source=None, view=None, record=None, advisor=None, **settings):
        cameras.extend(["Lid", "Desk"])
        with Store(home) as store:
            store.save_settings(Settings(sound=False, live_verdict=False, **settings))
            opening = Opening.of(Game(DEAL), store.settings, SIZE)
            with (
                Session(opening, store, advisor, record) as script.session,
                script.playing(store, monkeypatch, record is not None) as app,
                closing(Play(app, script.session, [])) as game,
            ):
                game.start_camera(source, view)
                game.run()
        return script.session.table

    return launch


def empty_desk():
    return desk().shoot(None)


def test_one_key_plays_from_launch_to_the_next_deal(launch):
    def lit():
        cursor = (
            script.screen.controller if isinstance(script.screen, Form) else script.session.table
        ).cursor
        return cursor.lit and cursor.lit.name

    def pick(name):
        yield from script.until(lambda: lit() == name, 200)
        yield from script.keys("space")

    def steps(script):
        table, plan = script.session.table, winning_plan(Game(DEAL))
        for name in ("Ease of use", "Done", "Play by hand"):
            yield from pick(name)
        script.film = None
        while not table.game.is_won:
            yield from pick(str(plan[table.game.position]))
        yield from pick("New deal")
        yield from script.wait(2)

    script = Script(steps, empty_desk, 0.2)
    with Advisor() as advisor:
        table = launch(script, advisor=advisor, trigger=Trigger.SCAN, scan_s=0.5, reduced_motion=True)
    assert table.game.deal != DEAL
    assert [result.won for result in script.app.store.statistics.results] == [True]


def test_a_pointer_that_cannot_click_reaches_resting_and_plays(launch):
    def rest_on(at):
        script.app.loop.post(PointerEvent(Action.MOVE, at, script.now_s, Device.MOUSE))
        yield from script.wait(32)

    def steps(script):
        yield from rest_on((0.5, 0.5))
        for label in ("Ease of use", "Resting", "Done", "Play by mouse"):
            yield from rest_on((0.5, 0.1))
            yield from rest_on(script.share_of(label))
        yield from rest_on((0.5, 0.9))
        yield from rest_on((0.06, 0.1))

    script = Script(steps, empty_desk)
    table = launch(script)
    assert table.settings.trigger is script.app.store.settings.trigger is Trigger.DWELL
    assert table.game.position.waste


def test_each_camera_keeps_its_own_view(launch, home):
    def steps(script):
        yield from script.click("Facing me", "Mirror", "Desk", "Looking down", "Lid", "Play by hand")

    launch(Script(steps, empty_desk))
    with Store(home) as store:
        lid, desk, phone = (
            tuning_for(store.settings, each) for each in (Webcam("Lid"), Webcam("Desk"), Stream("10.0.0.2"))
        )
    assert [(each.view, each.flipped) for each in (lid, desk, phone)] == [
        ("facing", True),
        ("down", False),
        (None, False),
    ]


@pytest.mark.parametrize(("overruled", "seen"), [(None, "facing"), (CameraView.DOWN, "down")])
def test_a_recording_keeps_the_view(launch, tmp_path, overruled, seen):
    video = tmp_path / "game.mp4"
    launch(Script(lambda script: script.wait(5), empty_desk), Webcam("Lid"), CameraView.FACING, video)
    assert "Lid" not in video.with_name("game.mp4.timeline.jsonl").read_text()
    with open_footage(video) as footage:
        assert {moment.status.view for moment in Replay(footage, view=overruled).play() if moment.frame} == {
            seen
        }
