"""From the mask of an arm to the shape of its hand: the palm, the wrist cut and the three signatures."""

import functools
import math
from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask, Point
from gesture_solitaire.shapes.signatures import angle_distance, circle_shares, unroll
from gesture_solitaire.vision.skin import above

UP = (0.0, -1.0)
PULL = 0.45
"""The depth that a palm must gain for each pixel that it lies from the expected place.

A flat hand is nearly as deep at the knuckles, and a forearm at the elbow, but neither gains that fast.
"""
TIP_RADII = 3.3
"""No palm is further than this from its fingertips. A forearm is that thick only further back."""
CIRCLES = (1.2, 1.5, 1.7)
"""The talk's factors for growing the palm's circle."""
ANGLES, STEPS, ARM_RADII = 64, 25, 2.5
BEHIND = -0.45
"""Rays whose cosine with the hand's direction is above this may be on a thumb."""
CENTRE_RADII, WRIST_RADII = 3.0, 5.0
"""How far the longest fingers reach from each."""
_TURN = np.linspace(0, 2 * np.pi, ANGLES, endpoint=False)
_RAYS = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
_CIRCLE_STEPS = [round(radii / ARM_RADII * STEPS) for radii in CIRCLES]

type Signatures = dict[str, Floats]


@dataclass(frozen=True)
class Palm:
    centre: Point
    radius_px: float


@dataclass(frozen=True)
class Wrist:
    middle: Point
    ends: tuple[Point, Point]
    direction: Point
    """The unit vector from the wrist to the palm."""


@dataclass(frozen=True)
class Silhouette:
    arm: Mask
    distances: Floats
    palm: Palm
    wrist: Wrist
    hand: Mask
    signatures: Signatures


def measure(arm: Mask, near: Point, cuts_forearm: bool = True) -> Silhouette:
    """The arm points roughly up, and its palm is `near` that place."""
    distances = cv2.distanceTransform(arm, cv2.DIST_L2, 5)
    palm = find_palm(distances, near)
    wrist = find_wrist(arm, palm)
    hand = cut_forearm(arm, wrist) if cuts_forearm else arm
    return Silhouette(arm, distances, palm, wrist, hand, describe(hand, palm, wrist))


def far_end(arm: Mask, direction: Point) -> Palm:
    """The palm of an arm that no finder has seen. The thickest part of all may be the elbow."""
    distances, (x, y) = cv2.distanceTransform(arm, cv2.DIST_L2, 5), _places(arm.shape)
    along = direction[0] * x + direction[1] * y
    from_tip = cv2.minMaxLoc(along, arm)[1] - along
    _, radius_px, _, centre = cv2.minMaxLoc(distances, above(TIP_RADII * distances - from_tip, 0))
    return find_palm(distances, (centre[0], centre[1])) if radius_px else Palm((0, 0), 0)


def find_palm(distances: Floats, near: Point) -> Palm:
    """The distance transform's peak, to a fraction of a pixel."""
    x, y = _places(distances.shape)
    depths = distances - PULL * np.sqrt((x - near[0]) ** 2 + (y - near[1]) ** 2 + 4)
    _, deepest, _, (column, row) = cv2.minMaxLoc(depths, above(distances, 0))
    top = cv2.moments(np.maximum(depths - (deepest - 1), 0))
    centre = (top["m10"] / top["m00"], top["m01"] / top["m00"]) if top["m00"] else near
    return Palm(centre, min(max(float(distances[row, column]), 1), len(distances) / 2))


def find_wrist(arm: Mask, palm: Palm) -> Wrist:
    """The palm circle's tangent that faces where the arm crosses the grown circles."""
    polar = unroll(arm, palm.centre, ARM_RADII * palm.radius_px, ANGLES, STEPS, cv2.BORDER_REPLICATE)
    along = _RAYS @ UP
    crossing = polar[:, _CIRCLE_STEPS].min(axis=1) / 255 * (along < BEHIND)
    # Where no forearm is in sight, upright decides.
    x, y = ((crossing * along) @ _RAYS + np.multiply(UP, 4)).tolist()
    x, y = x / math.hypot(x, y), y / math.hypot(x, y)
    middle = (palm.centre[0] - palm.radius_px * x, palm.centre[1] - palm.radius_px * y)
    on_arm = np.count_nonzero(polar[along < BEHIND, _CIRCLE_STEPS[1]])
    half = CIRCLES[1] * palm.radius_px * math.sin(on_arm * math.pi / ANGLES)
    ends = ((middle[0] - half * y, middle[1] + half * x), (middle[0] + half * y, middle[1] - half * x))
    return Wrist(middle, ends, (x, y))


def cut_forearm(arm: Mask, wrist: Wrist) -> Mask:
    x, y = np.multiply(wrist.direction, sum(arm.shape))
    beyond = np.array([(-y, x), (y, -x), (y - x, -x - y), (-y - x, x - y)]) + wrist.middle
    return cv2.fillConvexPoly(arm.copy(), beyond.round().astype(np.int32), (0,))


def describe(hand: Mask, palm: Palm, wrist: Wrist) -> Signatures:
    """Lengths are in palm radii, which are far steadier than the talk's unit, the wrist's width."""
    round_palm = unroll(hand, palm.centre, CENTRE_RADII * palm.radius_px)
    round_wrist = unroll(hand, wrist.middle, WRIST_RADII * palm.radius_px)
    return {
        "centre": _webbed(angle_distance(round_palm)) * CENTRE_RADII,
        "wrist": _webbed(angle_distance(round_wrist)) * WRIST_RADII,
        "circle": circle_shares(round_palm),
    }


@functools.lru_cache(8)
def _places(shape: tuple[int, ...]) -> tuple[Floats, Floats]:
    return np.arange(shape[1], dtype=np.float32), np.arange(shape[0], dtype=np.float32)[:, None]


def _webbed(signature: Floats) -> Floats:
    """Without the gaps between fingers, which never line up with a template's."""
    wrapped = np.concatenate([signature[-2:], signature, signature[:2]])[None]
    return cv2.morphologyEx(wrapped, cv2.MORPH_CLOSE, np.ones((1, 3), np.uint8))[0, 2:-2]
