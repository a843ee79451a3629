import json
import subprocess
import sys
from itertools import chain

from gesture_solitaire.klondike.moves import Place
from tests.rigs.rig import encoded
from tests.support.hand import BlindfoldHand, over
from tests.support.mjpeg import wait_until


def test_a_hand_before_an_attached_camera_makes_a_move(rig, home):
    def squeezes():
        while True:
            yield from chain(hand.rest(0.5), hand.squeeze(over(Place.STOCK)))

    def moves():
        saved = home / "game.json"
        return json.loads(saved.read_bytes())["moves"].split() if saved.exists() else []

    hand, camera = BlindfoldHand(), rig.add("Desk Cam")
    pictures = chain(hand.arrive(), squeezes())
    camera.frame = lambda _: encoded(next(pictures))
    source = "0" if sys.platform == "win32" else "/dev/video0"
    command = [sys.executable, "-m", "gesture_solitaire", "--source", source, "--deal", "7"]
    with subprocess.Popen(command, env=rig.environment, stderr=subprocess.PIPE, text=True) as game:
        try:
            wait_until(lambda: "T" in moves() or game.poll() is not None, 120)
        finally:
            game.terminate()
        assert game.communicate(timeout=30)[1] == ""
    assert "T" in moves()
