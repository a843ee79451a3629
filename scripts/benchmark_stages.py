"""What each stage and voter is worth on real clips, by switching it off; and how one frame alone does.

python scripts/benchmark_stages.py
"""

import argparse
from collections import Counter
from itertools import islice

import cv2
from staging import SHARED, staged

# isort: split
import recorded
import score

from gesture_solitaire import HandTracker
from gesture_solitaire.evaluation.score import SIGNATURES
from gesture_solitaire.vision.hand import Stage

SKIN = (Stage.HSV, Stage.YCRCB, Stage.DISTANCE)
GROUPS = {"nothing": (), "background and skin": (Stage.BACKGROUND, *SKIN), "signatures": SIGNATURES}
SWITCHES = GROUPS | {stage.value: (stage,) for stage in Stage}
FIRST_FRAME_STEP = 10


def tally(counts, tracker, frame, time_s, truth):
    hand = tracker.update(frame, time_s)
    if truth.posture:
        counts[score.verdict(hand, truth)] += 1
    if truth.posture in ("open", "closed"):
        counts["hands"] += 1
        counts["majority"] += bool(hand) and sum(hand.votes[name] == truth.posture for name in SIGNATURES) > 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", default=["rooms", "laptop"])
    parser.add_argument("--off", nargs="*", choices=SWITCHES, default=SWITCHES)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    takes = [*recorded.takes(SHARED / "footage"), *staged.takes(SHARED / "footage", options.seed)]
    for suite in options.suites:
        rows = {name: Counter() for name in [*options.off, "all but one frame"]}
        for take in (take for take in takes if suite in take.suites):
            frames = list(take.frames())
            for name in options.off:
                tracker = HandTracker(without=SWITCHES[name])
                for index, (frame, truth) in enumerate(frames):
                    tally(rows[name], tracker, frame, index / take.fps, truth)
            for frame, truth in islice(
                reversed(frames), 0, None, FIRST_FRAME_STEP if len(frames) > 30 else 30
            ):
                tally(rows["all but one frame"], HandTracker(), frame, 0, truth)
        print(f"{suite + ', without':24}{'right':>8}{'majority':>10}{'phantoms':>12}")
        for name, counts in rows.items():
            right, majority = (counts[key] / counts["hands"] for key in ("right", "majority"))
            phantoms = f"{counts['phantom']} of {counts['phantom'] + counts['empty']}"
            print(f"  {name:22}{right:8.1%}{majority:10.1%}{phantoms:>12}", flush=True)


if __name__ == "__main__":
    main()
