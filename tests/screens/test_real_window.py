"""The installed program in a real window, with a phone's stream for its camera."""

import json
import shutil
import signal
import subprocess
import sys
from collections import deque

import numpy as np
import pytest
from click.testing import CliRunner

from gesture_solitaire.capture.timeline import timeline_path
from gesture_solitaire.cli import main
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import TURN, Move, Place, format_line
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.saved.store import Store
from gesture_solitaire.table.layout import Spot
from gesture_solitaire.table.table import Table
from tests.support.hand import WINDOW, BlindfoldHand, desk, over
from tests.support.mjpeg import MjpegServer, wait_until
from tests.support.screen import virtual_screen

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("Xvfb"), reason="it needs Xvfb on Linux"
)

DEAL, MOVE = 7, Move.parse("37")


def test_a_hand_plays_through_a_dropped_link_and_the_recording_replays(tmp_path, home):
    hand, video, table = BlindfoldHand(), tmp_path / "game.mp4", Table(Game(DEAL), Settings(), WINDOW)
    start, end = table.grip_box(Spot(MOVE.source, 1)), table.landing_box(MOVE)
    script = deque()
    is_in_view = False

    def picture(_):
        while script:
            if (next_picture := next(script[0], None)) is not None:
                return next_picture
            script.popleft()
        return hand.picture() if is_in_view else desk().shoot(None)

    def recorded(words):
        timeline = timeline_path(video)
        return timeline.read_text().count(words) if timeline.exists() else 0

    def wait_for_frames():
        known = recorded('"frame"')
        wait_until(lambda: recorded('"frame"') > known + 10, 60)

    def act(*actions):
        script.extend(actions)
        wait_until(lambda: not script, 60)
        wait_for_frames()

    with virtual_screen() as environment, MjpegServer(picture, fps=24, login="ana:s3cret") as phone:
        address = phone.url.replace("//", "//ana:s3cret@")
        arguments = ["--source", address, "--deal", str(DEAL), "--record", video]
        command = [sys.executable, "-m", "gesture_solitaire", *arguments]
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as game:
            try:
                wait_for_frames()
                is_in_view = True
                act(hand.arrive(), hand.drag(*(np.divide(box.centre, WINDOW) for box in (start, end))))
                phone.drop()
                wait_until(lambda: recorded("The mouse still works"))
                phone.start()
                wait_for_frames()
                act(hand.rest(0.5), hand.squeeze(over(Place.STOCK)))
            finally:
                game.send_signal(signal.SIGTERM)
            assert (game.communicate(timeout=30)[1], game.returncode) == ("", 0)

    with Store(home) as store:
        first, *rest = (step.move for step in store.game.steps if not step.automatic)
    assert (first, set(rest)) == (MOVE, {TURN})  # on a slow machine the fist lasts for more than one turn
    summary = json.loads(CliRunner().invoke(main, ["replay", str(video), "--headless", "--json"]).stdout)
    assert summary["moves"] == format_line(store.game.moves)
    assert not recorded("s3cret")
