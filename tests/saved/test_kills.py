"""Set KILLS=200 for the full trial."""

import os
import random
import subprocess
import sys
import time

from gesture_solitaire.saved.store import Store
from tests.support.doomed_player import progress


def test_a_kill_loses_at_most_the_last_save(home, pytestconfig):
    chance = random.Random(1)
    command = [sys.executable, "-m", "tests.support.doomed_player"]
    for _ in range(int(os.environ.get("KILLS", 5))):
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=pytestconfig.rootpath) as player:
            output = b"".join(player.stdout.readline() for _ in range(2))
            time.sleep(chance.uniform(0, 0.05))
            player.kill()
            last_save = int((output + player.stdout.read()).split()[-1])
        with Store(home) as store:
            assert store.take_problems() == []
            assert abs(progress(store) - last_save) <= 1
            assert abs(int(store.settings.profile_name) - last_save) <= 1
            assert all(result.won for result in store.statistics.results)
    assert not list(home.glob("*.tmp"))
