"""The template part of a calibration, from a video of an open hand and one of a fist."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

import numpy as np

from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.sample import (
    LIKENESS_RADII,
    Sample,
    Taken,
    differ,
    grip_of,
    posture_of,
    usual_reach,
)
from gesture_solitaire.calibration.trial import Outcome, Trial
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.errors import UserError
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.tracker import HandTracker

TEMPLATES = 5
LEARNED_SHARE = 0.6
"""Of the frames with a hand in them, the first so many are learned from and the rest are for scoring."""
LEAST_SAMPLES, MOST_SAMPLES = 10, 1000
SETTLE_S = 0.15

Reader = Callable[[Path], AbstractContextManager[Iterable[Frame]]]


def calibrate_from(videos: Mapping[Posture, Path], base: Profile, read: Reader) -> Outcome:
    """Each video is read twice: to learn, and then to score. Raises UserError if they will not do."""
    found: Taken = {}
    for posture, path in videos.items():
        with read(path) as frames:
            found[posture] = _usable(path, _thinned(sample for _, sample in sampled(frames) if sample))
    _check_postures(videos, found)
    grip = grip_of(found)
    early: Taken = {}
    for posture, samples in found.items():
        samples = [sample for sample in samples if posture_of(sample, grip) is posture]
        early[posture] = samples[: round(LEARNED_SHARE * len(samples))]
    taken = {posture: choose_templates(samples) for posture, samples in early.items()}
    trial = Trial(base, taken, grip_of(early))
    for posture, path in videos.items():
        trial.restart()
        with read(path) as frames:
            since_s = early[posture][-1].time_s
            for frame, sample in sampled(frames):
                if sample and posture_of(sample, grip) not in (posture, None):
                    since_s = max(since_s, frame.time_s + SETTLE_S)  # a tracker takes time to change its mind
                is_scored = frame.time_s > since_s and posture_of(sample, grip) is posture
                trial.see(frame, posture if is_scored else None)
        if not trial.frames(posture):
            raise UserError(f"The hand in {path} does not stay {posture} for long enough to be scored.")
    return trial.outcome()


def choose_templates(samples: Sequence[Sample]) -> list[Sample]:
    """The most typical one, and then those least like the ones chosen, in shape and in place."""
    shapes = np.array([sample.signature for sample in samples])
    oddness = np.linalg.norm(shapes - np.median(shapes, axis=0), axis=1)
    # The oddest quarter are where the hand was changing, moving fast or badly cut out.
    order = oddness.argsort()[: max(math.ceil(0.75 * len(samples)), TEMPLATES)]
    usable = [samples[index] for index in order]
    points = np.array([(*each.signature, *np.divide(each.palm, 5 * each.hand.radius_px)) for each in usable])
    chosen = [0]
    while len(chosen) < min(TEMPLATES, len(usable)):
        chosen.append(int(np.linalg.norm(points[:, None] - points[chosen], axis=2).min(axis=1).argmax()))
    return [usable[index] for index in chosen]


def sampled(frames: Iterable[Frame]) -> Iterator[tuple[Frame, Sample | None]]:
    tracker = HandTracker()
    return ((frame, Sample.take(tracker, frame)) for frame in frames)


def _thinned(samples: Iterable[Sample]) -> list[Sample]:
    """Evenly spread, and few enough that memory does not grow with a video's length."""
    kept: list[Sample] = []
    stride = 1
    for number, sample in enumerate(samples):
        if number % stride == 0:
            kept.append(sample)
        if len(kept) > MOST_SAMPLES:
            kept, stride = kept[::2], 2 * stride
    return kept


def _usable(path: Path, samples: list[Sample]) -> list[Sample]:
    usable = [each for each in samples if not each.picture_flaw and each.shape(Posture.OPEN).is_usable]
    if len(usable) >= LEAST_SAMPLES:
        return usable
    if not samples:
        raise UserError(f"No hand was found in {path}.")
    clipped = sum(sample.is_clipped for sample in samples)
    blurred = len(samples) - len(usable) - clipped
    raise UserError(
        f"{path} shows the hand clearly in {len(usable)} frames, and {LEAST_SAMPLES} are needed. "
        f"It is cut off by the picture's edge in {clipped}, and blurred in {blurred}."
    )


def _check_postures(videos: Mapping[Posture, Path], found: Taken) -> None:
    opened, closed = videos[Posture.OPEN], videos[Posture.CLOSED]
    gap_radii = usual_reach(found[Posture.OPEN]) - usual_reach(found[Posture.CLOSED])
    if gap_radii < -LIKENESS_RADII / 2:
        raise UserError(f"The hand is more open in {closed} than in {opened}. Are the two swapped?")
    if gap_radii < LIKENESS_RADII and not differ(found[Posture.OPEN], found[Posture.CLOSED]):
        raise UserError(
            f"The hand looks the same in {opened} and {closed}. One should be open and one closed."
        )
