"""A coarse look at the whole picture: what is on the table, and which of it could be an arm."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask, Point
from gesture_solitaire.vision import regions
from gesture_solitaire.vision.background import Background
from gesture_solitaire.vision.colour import Planes, planes
from gesture_solitaire.vision.foreground import difference, hidden_grain, subtract
from gesture_solitaire.vision.palm import distance_map, find_palm
from gesture_solitaire.vision.skin import skin_distance, tone_of
from gesture_solitaire.vision.window import Window

LEAST_AREA_PX = 60
LEAST_COARSE_RADIUS_PX = 2.5
MOST_ARMS = 3
BRIDGE_PX = 2
"""A watch or a cuff can part the hand from its arm."""


@dataclass(frozen=True)
class Guess:
    """Where a hand is expected, in the picture's pixels, and its colour in YCrCb."""

    palm: Point
    radius_px: float
    direction: Point
    tone: Floats


@dataclass(frozen=True)
class Overview:
    window: Window
    seen: Planes
    from_table: Floats
    noise: float
    foreground: Mask

    def keener(self) -> Overview | None:
        """With all that can be told from the table, if that is more: a sleeve can outshine its hand."""
        foreground = regions.dense(subtract(self.from_table, None, self.noise, blind_share=0))
        is_more = cv2.countNonZero(foreground) > 1.15 * cv2.countNonZero(self.foreground) > 0
        return replace(self, foreground=foreground) if is_more else None

    def thickest_px(self) -> float:
        """The radius of the largest circle in the foreground, in the picture's pixels."""
        return cv2.minMaxLoc(cv2.distanceTransform(self.foreground, cv2.DIST_L1, 3))[1] / self.window.scale


@dataclass(frozen=True)
class Arm:
    """A region of the overview's foreground."""

    overview: Overview
    outline: Floats
    region: Mask

    @property
    def gap_px(self) -> float:
        """How far short of the picture's edge it ends."""
        return float(regions.insets(self.outline, self.region.shape).min())

    def guesses(self) -> Iterator[Guess]:
        """One for each place where the arm may come in."""
        window = self.overview.window
        mask: Mask = self.region & regions.closed(self.overview.foreground)
        if not LEAST_AREA_PX < cv2.countNonZero(mask) < 0.8 * mask.size:
            return
        for direction in directions(self.outline, mask):
            palm = find_palm(distance_map(mask, direction), direction)
            if palm.radius_px >= LEAST_COARSE_RADIUS_PX:
                hand = np.zeros_like(mask)
                knuckles = np.add(palm.centre, np.multiply(direction, palm.radius_px))
                cv2.circle(
                    hand, knuckles.round().astype(int).tolist(), round(palm.radius_px), (255,), cv2.FILLED
                )
                x, y = window.to_picture(palm.centre).tolist()
                yield Guess(
                    (x, y), palm.radius_px / window.scale, direction, tone_of(self.overview.seen, hand & mask)
                )


def survey(picture: Image, background: Background, skin_tone: Floats | None) -> Overview:
    window = Window.overview(picture)
    seen, table = planes(window.crop(picture)), planes(background.expected(window))
    noise = background.exposure.noise * 0.7  # halving the picture averages some of it away
    from_table = difference(seen, table, hidden_grain(seen.luma, table.luma, noise))
    foreground = subtract(from_table, None, noise)
    if skin_tone is not None:
        # Knowing the skin finds a hand that is too like the table to stand out beside its own sleeve.
        foreground |= subtract(from_table, skin_distance(seen, skin_tone), 2 * noise)
    return Overview(window, seen, from_table, noise, regions.dense(foreground))


def arms(overview: Overview) -> Iterator[Arm]:
    bridged = regions.grown(overview.foreground, BRIDGE_PX)
    for outline in regions.outlines(bridged, 2 * LEAST_AREA_PX)[:MOST_ARMS]:
        yield Arm(overview, outline, regions.filled(outline, bridged.shape))


def directions(outline: Floats, mask: Mask) -> list[Point]:
    """The ways towards the region's middle from the one or two edges of the picture that it touches most."""
    x, y = outline.T
    to_edges = np.array([x, y, mask.shape[1] - 1 - x, mask.shape[0] - 1 - y])
    touching = to_edges <= to_edges.min() + 1
    lengths = touching.sum(axis=1)
    moments = cv2.moments(mask, binaryImage=True)
    middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
    roots = [
        outline[touching[edge]].mean(axis=0)
        for edge in np.argsort(-lengths)[:2]
        if lengths[edge] > lengths.max() / 3
    ]
    angles = [math.atan2(*(middle - root)[::-1]) for root in roots]
    return [(math.cos(angle), math.sin(angle)) for angle in angles]
