"""A coarse look at the whole picture: what is on the table, and which of it could be an arm."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask, Point
from gesture_solitaire.vision import regions
from gesture_solitaire.vision.background import Background
from gesture_solitaire.vision.colour import Planes, planes
from gesture_solitaire.vision.foreground import difference, subtract
from gesture_solitaire.vision.sighting import Guess, tone_at
from gesture_solitaire.vision.silhouette import measure
from gesture_solitaire.vision.window import Window

LEAST_AREA_PX = 60
LEAST_RADIUS_PX = 2.5
BRIDGE_PX = 2


@dataclass(frozen=True)
class Overview:
    window: Window
    seen: Planes
    table: Planes
    foreground: Mask


@dataclass(frozen=True)
class Candidate:
    guess: Guess
    gap_radii: float
    """How far short of the picture's edge the arm ends."""
    region: Mask


def survey(picture: Image, background: Background) -> Overview:
    window = Window.overview(picture)
    seen, table = planes(window.crop(picture)), planes(background.expected(window))
    noise = background.noise * 0.7
    foreground = subtract(difference(seen, table, noise), None, noise)
    return Overview(window, seen, table, regions.dense(foreground))


def candidates(overview: Overview, most: int = 3) -> Iterator[Candidate]:
    # A watch or a cuff can part the hand from its arm.
    bridged = regions.grown(overview.foreground, BRIDGE_PX)
    for outline in regions.outlines(bridged, 2 * LEAST_AREA_PX)[:most]:
        region = regions.filled(outline, bridged.shape)
        arm = region & cv2.morphologyEx(overview.foreground, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        if (
            cv2.countNonZero(arm) < LEAST_AREA_PX
            or not LEAST_AREA_PX < cv2.countNonZero(arm) < 0.8 * arm.size
        ):
            continue
        direction, gap_px = arm_direction(outline, arm)
        silhouette = measure(arm, direction)
        palm = silhouette.palm
        if palm.radius_px >= LEAST_RADIUS_PX:
            x, y = overview.window.to_picture(palm.centre).tolist()
            radius = palm.radius_px / overview.window.scale
            guess = Guess((x, y), radius, silhouette.wrist.direction, tone_at(overview.seen, silhouette))
            yield Candidate(guess, gap_px / palm.radius_px, region)


def arm_direction(outline: Floats, arm: Mask) -> tuple[Point, float]:
    """The way from where the arm comes in towards its middle, and its distance from the edge."""
    height, width = arm.shape
    inset = np.minimum(outline, (width - 1, height - 1) - outline).min(axis=1)
    touching = inset <= inset.min() + 1
    # Fingers may touch another edge. The arm is the longest stretch of contact.
    start = int(touching.argmin())
    touching, points = np.roll(touching, -start), np.roll(outline, -start, axis=0)
    stretches = np.cumsum(~touching)
    root = points[touching & (stretches == np.bincount(stretches[touching]).argmax())].mean(axis=0)
    moments = cv2.moments(arm, binaryImage=True)
    x, y = moments["m10"] / moments["m00"] - root[0], moments["m01"] / moments["m00"] - root[1]
    length = math.hypot(x, y)
    return (x / length, y / length) if length else (0.0, -1.0), float(inset.min())
