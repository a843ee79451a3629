"""The tracker on other people's footage, when it is there."""

import json
import random
import subprocess
import sys
from itertools import islice

import pytest

from gesture_solitaire import HandTracker

FLOORS = {"video": 99, "video-cold": 99, "photos": 98.2, "rooms": 96.4, "laptop": 98.2, "two-hands": 99}
"""One point under the figures in docs/benchmarks.md."""


@pytest.mark.parametrize("suite", FLOORS)
def test_accuracy_on_the_judge_s_suites(shared, tmp_path, suite):
    report = tmp_path / "report.json"
    subprocess.run([sys.executable, shared / "judge" / "score.py", suite, "--json", report], check=True)
    figures = json.loads(report.read_text())[suite]
    assert figures["right %"] >= FLOORS[suite]
    assert (figures["phantom %"] or 0) <= 0.5


def test_after_a_cut_between_real_clips_the_hand_is_followed_within_half_a_second(shared, monkeypatch):
    monkeypatch.syspath_prepend(shared / "judge")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    import recorded
    import score

    # Clips of one size, so that the tracker cannot tell a cut by the frame's shape.
    pieces = []
    for take in recorded.takes(shared / "footage"):
        if take.suites[0] in ("rooms", "laptop") and next(take.frames())[0].shape[:2] in [
            (372, 392),
            (480, 640),
        ]:
            frames, half_s = take.frames(), round(take.fps / 2)
            while len(piece := list(islice(frames, 6 * half_s))[: half_s + 1]) > half_s:
                if len({truth.posture for _, truth in piece}) == 1 and piece[0][1].posture:
                    pieces.append((take.fps, piece))
    random.Random(0).shuffle(pieces)
    pieces.sort(key=lambda each: each[1][0][0].shape)

    tracker, time_s, verdicts = HandTracker(), 0, []
    for fps, piece in pieces:
        hands = [tracker.update(frame, time_s := time_s + 1 / fps) for frame, _ in piece]
        # A plain hand is one that a new tracker is sure of in a single frame.
        frame, truth = piece[-1]
        alone = HandTracker().update(frame, 0)
        if truth.posture == "absent" or (alone and alone.confidence > 0.95):
            verdicts.append(score.verdict(hands[-1], truth))
    assert len(verdicts) > 15
    assert set(verdicts) <= {"right", "empty"}
