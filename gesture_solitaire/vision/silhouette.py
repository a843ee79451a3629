"""From the mask of an arm to the shape of its hand."""

from dataclasses import dataclass

import numpy as np

from gesture_solitaire.images import Floats, Mask, Point
from gesture_solitaire.shapes.signatures import unroll
from gesture_solitaire.vision.arrays import above
from gesture_solitaire.vision.palm import Palm, distance_map, find_palm
from gesture_solitaire.vision.posture import Signatures, describe
from gesture_solitaire.vision.wrist import Wrist, cut_forearm, find_wrist


@dataclass(frozen=True)
class Silhouette:
    arm: Mask
    distances: Floats
    palm: Palm
    wrist: Wrist
    hand: Mask
    signatures: Signatures

    def core(self) -> Mask:
        """The hand away from its outline, where its colour is pure."""
        return self.hand & above(self.distances, 0.2 * self.palm.radius_px)

    def has_spread_fingers(self) -> bool:
        """Whether four or five separate fingers cross a circle half way along them."""
        ring = unroll(self.hand, self.palm.centre, 4.2 * self.palm.radius_px, 128, 2)[:, 1] > 0
        return bool(np.count_nonzero(ring & ~np.roll(ring, 1)) in (4, 5) and ring.mean() < 0.3)


def measure(arm: Mask, direction: Point) -> Silhouette:
    """`direction` is roughly the way that the arm points."""
    distances = distance_map(arm, direction)
    palm = find_palm(distances, direction)
    wrist = find_wrist(arm, palm, direction)
    hand = cut_forearm(arm, wrist)
    return Silhouette(arm, distances, palm, wrist, hand, describe(hand, palm, wrist))
