import json
from dataclasses import replace
from itertools import islice

import pytest

from gesture_solitaire.app.pipeline import HandPipeline, NoPicture, Restart
from gesture_solitaire.app.recording import Opening
from gesture_solitaire.app.replay import Replay
from gesture_solitaire.app.session import Session
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.timeline import timeline_path
from gesture_solitaire.errors import UserError
from gesture_solitaire.klondike.advisor import Advisor
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import TURN, Place
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.table.inputs import Key, Resize
from tests.support.hand import FPS, REACH, BlindfoldHand, over

MIRRORED = replace(REACH, mirrored=True)


class Sitting:
    def __init__(self, session):
        self.session, self.pipeline, self.now_s = session, HandPipeline(is_recording=True), 0.0

    def see(self, sight):
        self.session.handle(self.pipeline.process(sight))

    def film(self, pictures):
        for picture in pictures:
            self.now_s += 1 / FPS
            self.see(Frame(picture, self.now_s, 0))

    def keys(self, *names):
        for name in names:
            self.session.handle(Key(name, self.now_s))

    def click(self, at):
        for action in (Action.PRESS, Action.RELEASE):
            self.session.handle(PointerEvent(action, at, self.now_s, Device.MOUSE))


@pytest.fixture(scope="module")
def eventful(tmp_path_factory):
    """A resumed game with a little of everything in it, and its recording."""
    video = tmp_path_factory.mktemp("eventful") / "game.mp4"
    settings = Settings(auto_home=False, camera_name="http://10.0.0.9/secret", profile_name="Ana")
    opening = Opening.of(Game(7).play(TURN), settings, elapsed_s=60)
    with Advisor() as advisor, Session(opening, advisor=advisor, record=video) as session:
        sitting, hand = Sitting(session), BlindfoldHand()
        sitting.film([*hand.arrive(), *hand.squeeze(over(Place.STOCK))])
        sitting.film([*hand.go(over("1")), *hand.bend(1)])
        assert session.table.carry
        for _ in range(20):
            sitting.now_s += 0.1
            sitting.see(NoPicture(sitting.now_s, "Unplugged"))
        assert not session.table.carry
        sitting.keys("h", "z", "n", "return", "d")
        session.handle(Resize((700, 900)))
        sitting.click(over(Place.STOCK, (700, 900)))
        sitting.see(Restart(Profile(reach=MIRRORED)))
        hand = BlindfoldHand(MIRRORED)
        sitting.film([*hand.arrive(), *hand.rest(0.7), *hand.squeeze(over(Place.STOCK, (700, 900)))])
    return video, session


def replayed(video, **options):
    with open_footage(video) as footage:
        replay = Replay(footage, **options)
        list(replay.play())
    return replay


def test_a_recording_makes_the_same_moves_at_the_same_times(eventful):
    video, live = eventful
    assert (live.table.game.deal != 7, live.table.game.moves) == (True, (TURN,) * 3)
    replay = replayed(video)
    again = replay.session
    assert not replay.has_strayed
    assert (again.summary(), again.table.log) == (live.summary(), live.table.log)
    assert again.table.view == live.table.view


def test_the_hand_is_tracked_again_so_another_profile_can_be_tried(eventful):
    replay = replayed(eventful[0], profile=Profile())
    assert (replay.session.table.game.moves, replay.has_strayed) == ((TURN,) * 2, True)


def test_a_recording_names_neither_camera_nor_player(eventful):
    timeline = timeline_path(eventful[0]).read_text()
    assert "secret" not in timeline
    assert '"Ana"' not in timeline


def test_a_recorded_game_keeps_its_own_deal(eventful):
    with open_footage(eventful[0]) as footage:
        Replay(footage, deal=7, draw=1)
        with pytest.raises(UserError, match="deal 7, draw 1"):
            Replay(footage, deal=8)


def test_a_replay_can_start_again(clip):
    with open_footage(clip) as footage:
        replay = Replay(footage, deal=7, draw=3)
        list(islice(replay.play(), 20))
        frames = [moment.frame.index for moment in replay.play()]
    assert frames == list(range(replay.session.frame_count))
    assert replay.session.summary() == {
        "deal": 7,
        "draw": 3,
        "won": False,
        "moves": "T",
        "frames": len(frames),
    }


@pytest.mark.parametrize(
    "value",
    [
        None,
        {"kind": "Wink"},
        {"kind": "Key"},
        {"kind": "Tick", "time_s": 1e300},
        {"kind": "Deal", "number": 0},
        {"kind": "Resize", "size": [0, 10**6]},
        {"kind": "Afresh", "profile": {"skin_tone": [-2, 0, 0]}},
    ],
)
def test_a_damaged_entry_is_refused_before_anything_is_played(tmp_path, value):
    video = tmp_path / "game.mp4"
    with Session(Opening.of(Game(7), Settings()), record=video) as session:
        session.recorder.add_entry(value)
    with open_footage(video) as footage, pytest.raises(UserError, match=r"Line 2 of .*game\.mp4\.timeline"):
        Replay(footage)


def test_an_impossible_opening_is_refused(tmp_path):
    video = tmp_path / "game.mp4"
    with Session(Opening.of(Game(7).play(TURN), Settings()), record=video):
        pass
    timeline = timeline_path(video)
    timeline.write_text(timeline.read_text().replace(json.dumps(str(TURN)), '"1F 1F 1F"', 1))
    with pytest.raises(UserError, match="Line 1"):
        replayed(video)
