from itertools import count

import numpy as np

from gesture_solitaire.app.demo import SHORT_DEALS, Demo
from gesture_solitaire.app.pipeline import HandPipeline, TrackingResult
from gesture_solitaire.app.recording import Opening
from gesture_solitaire.app.session import Session
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.pointer import CameraView
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.simulation.arm import Arm, Body
from gesture_solitaire.simulation.desk import Desk, Scene
from gesture_solitaire.simulation.player import Player, winning_plan
from gesture_solitaire.table.inputs import Key


def play_ending(scene, settings, moves_left, blinded=(), keys=None, draw=1):
    """`blinded` frames show no hand, and `keys` are pressed by someone else after the numbered attempts."""
    games = [Game(SHORT_DEALS[draw], Rules(draw)).settle()]
    plan = winning_plan(games[0])
    while not games[-1].is_won:
        games.append(games[-1].play(plan[games[-1].position]).settle())
    session, pipeline, desk = (
        Session(Opening.of(games[-1 - moves_left], settings)),
        HandPipeline(),
        Desk(scene),
    )
    arm = Arm(scene.turn_degrees, scene.radius_px, scene.size, np.random.default_rng(1))
    player, frames, keys = Player(session.table, plan, arm), count(), dict(keys or {})
    for frame in player.film(lambda palm, grip: desk.shoot(None if next(frames) in blinded else palm, grip)):
        session.handle(pipeline.process(frame))
        if key := keys.pop(len(player.attempts), None):
            session.handle(Key(key, frame.time_s))
    return session.table, player


def test_it_wins_from_the_side_at_draw_three_on_a_left_handed_table():
    table, player = play_ending(Scene(turn_degrees=270, radius_px=26), Settings(left_handed=True), 6, draw=3)
    assert table.game.is_won
    assert all(attempt.has_worked for attempt in player.attempts)


def test_it_recovers_from_a_lost_hand_a_wrong_move_and_an_opened_panel():
    table, player = play_ending(Scene(), Settings(), 5, blinded=range(85, 115), keys={3: "d", 6: "escape"})
    assert table.game.is_won
    assert not all(attempt.has_worked for attempt in player.attempts)
    assert sum(attempt.move is None for attempt in player.attempts) >= 2


def test_only_pixels_reach_the_game_and_the_player_gives_up_without_them():
    table, _ = play_ending(Scene(size=(160, 120), radius_px=8), Settings(), 5, blinded=range(10**6))
    assert table.log == []


def test_the_drawn_person_is_seen_to_face_the_camera_and_plays_through_a_shake():
    demo = Demo(body=Body(CameraView.FACING, tremor_mm=6))
    session, views = Session(demo.opening()), set()
    guessing = HandPipeline()
    for seen in demo.track(session):
        session.handle(seen)
        if 45 < session.frame_count < 60 and isinstance(seen, TrackingResult):
            views.add(guessing.process(seen.input).status.view)
        if len(session.table.game.moves) > 4 or session.frame_count > 600:
            break
    assert (views, session.table.game.position in winning_plan(Game(SHORT_DEALS[1]))) == ({"facing"}, True)
    assert len(session.table.game.moves) > 4
