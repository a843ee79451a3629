"""From the mask of an arm to the shape of its hand."""

from dataclasses import dataclass

from gesture_solitaire.images import Floats, Mask, Point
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


def measure(arm: Mask, direction: Point) -> Silhouette:
    """`direction` is roughly the way that the arm points."""
    distances = distance_map(arm)
    palm = find_palm(distances, direction)
    wrist = find_wrist(arm, palm, direction)
    hand = cut_forearm(arm, wrist)
    return Silhouette(arm, distances, palm, wrist, hand, describe(hand, palm, wrist))
