"""One frame's hand, judged by measurement alone, since the templates in use may misread it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import median

import cv2
import numpy as np

from gesture_solitaire.calibration.grip import OwnGrip, distance_between, measurements
from gesture_solitaire.calibration.profile import StoredShape
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.images import Floats, Point
from gesture_solitaire.vision.hand import Hand, Posture
from gesture_solitaire.vision.sighting import Sighting
from gesture_solitaire.vision.tracker import HandTracker

LEAST_SHARPNESS = 0.5
"""Real hands measure 0.65 to 0.95. At 0.5 the blur is as wide as a finger."""
LEAST_OPEN_RADII = 1.6
"""Real open hands reach 2.0 to 3.3 palm radii past the palm's centre, and most fists 1.1 to 1.8."""
LIKENESS_RADII = 0.7
"""Two samples whose fingers' reach differs by more than this are plainly of different shapes."""
LEAST_DISTANCE = 4.5
"""Between one player's two shapes, in standard deviations. Any less, and noise would make grabs."""
SIZE_RATIO = 1.5


class Flaw(StrEnum):
    """Why a silhouette is turned down, in words for the player."""

    CLIPPED = "Part of your hand is outside the picture: come back a little"
    BLURRED = "Your hand is blurred: add light, or move the camera back until it is sharp"
    NOT_OPEN = "That looks like a fist: straighten your fingers"
    NOT_CLOSED = "That looks like your open hand: close it further, or wait to play by resting"
    UNLIKE = "That does not look like the others: keep your hand level, with any sleeve pulled back"


@dataclass(frozen=True, eq=False)
class Sample:
    time_s: float
    hand: Hand
    reach_radii: float
    """How far the fingers reach past the palm's centre."""
    is_clipped: bool
    sharpness: float
    tone: Floats
    signature: Floats
    """The centre signature, by which samples are told apart."""
    bits: bytes
    measured: Floats
    """What the player's own grip is learned from."""

    @classmethod
    def take(cls, tracker: HandTracker, frame: Frame) -> Sample | None:
        hand, sighting = tracker.update(frame.bgr, frame.time_s), tracker.sighting
        if not (hand and sighting):
            return None
        palm = sighting.silhouette.palm
        ahead = sighting.outline[sighting.outline[:, 1] <= palm.centre[1]]
        return cls(
            frame.time_s,
            hand,
            sighting.reach_radii,
            bool(sighting.close_up.insets(ahead).min() < 0.15 * palm.radius_px),
            _sharpness(sighting, ahead),
            sighting.tone,
            sighting.silhouette.signatures["centre"],
            StoredShape.of(hand.posture, sighting.silhouette).bits,
            measurements(hand),
        )

    @property
    def palm(self) -> Point:
        return self.hand.palm

    def shape(self, posture: Posture) -> StoredShape:
        return StoredShape(posture, self.bits)

    @property
    def picture_flaw(self) -> Flaw | None:
        return Flaw.CLIPPED if self.is_clipped else Flaw.BLURRED if self.sharpness < LEAST_SHARPNESS else None


Taken = dict[Posture, list[Sample]]


def flaw_of(sample: Sample, posture: Posture, seen: Taken, is_meant: bool) -> Flaw | None:
    """Whether it will do as a template of this posture, beside the samples seen so far.

    `is_meant` once the player has had ample time to do as asked. Only then is any shape taken as their best.
    """
    if sample.is_clipped or (sample.picture_flaw and not is_meant):
        return sample.picture_flaw
    opened, same = seen[Posture.OPEN], seen[posture]
    if posture is Posture.OPEN:
        # Short or curled fingers that passed once are judged against themselves from then on.
        least_radii = 0.75 * usual_reach(same) if same else 0 if is_meant else LEAST_OPEN_RADII
        if sample.reach_radii < least_radii:
            return Flaw.NOT_OPEN
    elif same:
        if posture_of(sample, grip_of(seen)) is Posture.OPEN:
            return Flaw.NOT_CLOSED
    elif usual_reach(opened) - sample.reach_radii < LIKENESS_RADII and not (
        is_meant and differ(opened, [sample])
    ):
        return Flaw.NOT_CLOSED
    if same and abs(sample.reach_radii - usual_reach(same)) > LIKENESS_RADII:
        return Flaw.UNLIKE
    size = sample.hand.radius_px / median(each.hand.radius_px for each in same or opened or [sample])
    return None if 1 / SIZE_RATIO < size < SIZE_RATIO else Flaw.UNLIKE


def differ(first: Sequence[Sample], second: Sequence[Sample]) -> bool:
    """Whether the two are of shapes that can be told apart."""
    return (
        distance_between([each.measured for each in first], [each.measured for each in second])
        > LEAST_DISTANCE
    )


def grip_of(seen: Taken) -> OwnGrip:
    return OwnGrip.learned(*([each.measured for each in seen[posture]] for posture in Posture))


def posture_of(sample: Sample | None, grip: OwnGrip) -> Posture | None:
    """Which of the player's two postures it is nearer to, if the whole hand is in view."""
    if sample is None or sample.is_clipped:
        return None
    return Posture.CLOSED if grip.closure(sample.measured) > 0.5 else Posture.OPEN


def usual_reach(samples: Sequence[Sample]) -> float:
    return median(sample.reach_radii for sample in samples)


def _sharpness(sighting: Sighting, outline: Floats) -> float:
    """The share of the step across the outline that is made within a pixel of it."""
    columns, rows = outline.astype(int).T
    near, far = (
        cv2.morphologyEx(sighting.picture, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8))[rows, columns]
        for side in (3, 7)
    )
    return float(np.percentile(near.max(axis=1) / (far.max(axis=1) + 1.0), 75))
