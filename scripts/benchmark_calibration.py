"""What calibrating on the first part of a labelled clip gains on the rest of it.

    python scripts/benchmark_calibration.py ../shared/footage/clips/*.mp4

Templates are learned from the first 40% of each posture's labelled frames. Every later labelled
frame is scored, through whole trackers. Clips that do not show both postures are passed over.
"""

import argparse
from pathlib import Path
from statistics import fmean

import cv2

from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.sample import Taken
from gesture_solitaire.calibration.trial import Mark, Outcome, Trial
from gesture_solitaire.calibration.videos import choose_templates, sampled
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.evaluation.labels import labels_path, read_labels
from gesture_solitaire.vision.hand import Posture

LEARNED_SHARE = 0.4


def split(clip: Path) -> tuple[dict[int, Posture], dict[int, Posture]]:
    """The postures of the frames to learn from, and of those to score."""
    spans = read_labels(labels_path(clip))
    early, late = {}, {}
    for posture in Posture:
        indexes = [n for span in spans if span.label == posture for n in range(span.first, span.last + 1)]
        cut = round(LEARNED_SHARE * len(indexes))
        early |= dict.fromkeys(indexes[:cut], posture)
        late |= dict.fromkeys(indexes[cut:], posture)
    return early, late


def measure(clip: Path) -> Outcome | None:
    early, late = split(clip)
    if set(early.values()) != set(Posture):
        return None
    found: Taken = {posture: [] for posture in Posture}
    with open_footage(clip) as frames:
        for frame, sample in sampled(frames):
            if frame.index in early and sample and not sample.picture_flaw:
                found[early[frame.index]].append(sample)
    taken = {posture: choose_templates(samples) for posture, samples in found.items()}
    trial = Trial(Profile(), taken)
    with open_footage(clip) as frames:
        for frame in frames:
            trial.see(frame, late.get(frame.index))
    return trial.outcome()


def row(title: str, name: str, marks: list[Mark]) -> str:
    shares = "".join(f"{fmean(mark.accuracy[voter] for mark in marks):8.1%}" for voter in marks[0].accuracy)
    return f"{title:22}{name:16}{shares}{fmean(mark.margin for mark in marks):8.2f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, nargs="+")
    cv2.setNumThreads(1)
    print(f"{'clip (frames)':22}{'templates':16}  centre   wrist  circle    vote  margin")
    outcomes = []
    for clip in parser.parse_args().clips:
        if outcome := measure(clip):
            outcomes.append(outcome)
            for name, mark in outcome.marks.items():
                print(row(f"{clip.stem} ({outcome.frames})", name, [mark]))
    for name in outcomes[0].marks if outcomes else ():
        title = f"mean of {len(outcomes)} ({sum(outcome.frames for outcome in outcomes)})"
        print(row(title, name, [outcome.marks[name] for outcome in outcomes]))
