"""Runs a kiosk through a simulated day of visitors, passers-by and changes of light.

    python -m scripts.benchmark_kiosk --hours 8

People are filmed at 30 frames a second, and the empty hall less often, which slows the demo down as much.
"""

import argparse
import gc
import resource
import threading
from collections import Counter

import pytest

from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.screens.kiosk import GONE_S, for_visitors
from tests.support.hall import Hall


def day(hall, hours, every_s):
    counts, hour = Counter(), 0
    while hall.now_s < 3600 * hours:
        yield from hall.empty(hall.random.uniform(30, 200), every_s)
        event = hall.random.choice(["visitors", "passers-by", "changes of light"], p=[0.25, 0.45, 0.3]).item()
        counts[event] += 1
        if event == "visitors":
            table, had_lesson = yield from hall.visit(moves=hall.random.integers(1, 4))
            counts["began with the lesson"] += had_lesson
            counts["played"] += bool(table and table.game.can_undo)
        elif event == "passers-by":
            yield from hall.pass_by()
            counts["false starts"] += not hall.is_inviting
        else:
            hall.change_light()
            yield from hall.empty(1, 0.1)
            counts["false starts"] += not hall.is_inviting
        if not hall.is_inviting:
            yield from hall.empty(GONE_S + 5, 2)
            counts["stuck"] += not hall.is_inviting
        if hall.now_s > 3600 * (hour + 1):
            hour += 1
            peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
            held = f"peak {peak_mb} MB, {len(gc.get_objects())} objects, {threading.active_count()} threads"
            print(f"Hour {hour}: {held}; {dict(counts)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hours", type=float, default=8)
    parser.add_argument("--every", type=float, default=10, help="seconds between frames of the empty hall")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with pytest.MonkeyPatch.context() as monkeypatch:
        hall = Hall(lambda hall: day(hall, options.hours, options.every), options.seed)
        hall.open(for_visitors(Settings(sound=False)), monkeypatch)


if __name__ == "__main__":
    main()
