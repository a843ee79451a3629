"""Whole games by each trigger and view, with made-up hands in place of pictures."""

import numpy as np
import pytest

from gesture_solitaire.app.demo import SHORT_DEALS
from gesture_solitaire.gestures.control import HandControl
from gesture_solitaire.gestures.tuning import Tuning
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.pointer import CameraView, Trigger
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.simulation.arm import Arm, Body
from gesture_solitaire.simulation.player import Player, winning_plan
from gesture_solitaire.table.inputs import Tick
from gesture_solitaire.table.table import Table
from tests.support.made_up import FRAME, RADIUS_PX, made_up_hand


def play(view, trigger, tremor_mm, deal=SHORT_DEALS[1]):
    table = Table(Game(deal), Settings(trigger=trigger, scan_s=0.5), (1280, 800))
    arm = Arm(0, RADIUS_PX, FRAME, np.random.default_rng(deal), Body(view, tremor_mm=tremor_mm))
    player, control = (
        Player(table, winning_plan(Game(deal)), arm),
        HandControl(tuning=Tuning(view, trigger=trigger)),
    )
    before = None
    for frame in player.film(lambda *seen: seen):
        place, grip = frame.bgr
        flow, before = place and before and tuple(np.subtract(place, before)), place
        hand = place and made_up_hand(place, grip, flow=flow, front=1.0)
        ticks = [Tick(frame.time_s)] * (frame.time_s >= table.next_due_s)
        for event in (*player.take_keys(), *ticks, *control.update(hand, FRAME, frame.time_s)):
            table.handle(event)
    return table, player


@pytest.mark.parametrize(
    ("view", "trigger", "tremor_mm"),
    [("facing", "fist", 12), ("down", "dwell", 12), ("facing", "key", 0), ("down", "scan", 0)],
)
def test_a_game_is_won_without_a_slip(view, trigger, tremor_mm):
    table, player = play(CameraView(view), Trigger(trigger), tremor_mm)
    assert table.game.is_won
    assert [attempt for attempt in player.attempts if not attempt.has_worked] == []
