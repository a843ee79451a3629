"""Telling a hand from a mug, a sleeve, a shadow, a bare forearm, or the mark that one of them left."""

from enum import IntEnum

import cv2
import numpy as np

from gesture_solitaire.images import Mask
from gesture_solitaire.vision import regions
from gesture_solitaire.vision.colour import TO_YCRCB
from gesture_solitaire.vision.foreground import GRAIN_WEIGHT, SHADE_CAP, SHADE_WEIGHT, noise_floor
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.overview import Overview
from gesture_solitaire.vision.sighting import Sighting

# Being taken for a hand is harder than staying one. Errors are in palm radii.
NEW_ERROR, KEPT_ERROR, CLEAR_ERROR = 0.35, 0.6, 0.22
NEW_EDGE_SHARE, KEPT_EDGE_SHARE = 0.6, 0.3
EDGE_STEP = 4.0
"""Grey levels, beyond the noise, between the two sides of an edge."""
HIDDEN_GRAIN = 0.1
FAINT_ERROR = 0.17
FAINT = 9.0
"""Compression and drifting light leave patches of up to this contrast."""
LEAST_RADIUS_PX = 5.0
LEAST_DEPTH = 0.12
"""How far into the picture a hand reaches, as a share of its shorter side."""
WRIST_PLACES_RADII = (1.2, 1.6, 2.0, 2.4)
WIDEST_WRIST = 0.88
"""As a share of the palm's width. Real wrists measure 0.6 to 0.8."""


class Clarity(IntEnum):
    """How surely a shape is a hand. Little else looks like an open one."""

    VAGUE = 0
    NEAT = 1
    OPEN_HAND = 2


def is_new_hand(sighting: Sighting, gap_radii: float) -> bool:
    """`gap_radii` is how far short of the picture's edge its arm ends."""
    if sighting.error > NEW_ERROR or sighting.found.radius_px < LEAST_RADIUS_PX or _is_sliver(sighting):
        return False
    if not _is_solid(sighting, NEW_EDGE_SHARE) or _is_shadow(sighting):
        return False
    by_colour = sighting.contrast - GRAIN_WEIGHT * cv2.mean(sighting.grain, sighting.silhouette.hand)[0]
    if by_colour < FAINT and (
        clarity(sighting) < Clarity.OPEN_HAND or sighting.error > FAINT_ERROR or gap_radii > 1
    ):
        return False
    if sighting.silhouette.has_spread_fingers():
        return True
    if not _is_warm(sighting):
        return False
    if sighting.loses_fingers and sighting.votes != {Posture.OPEN}:
        return False  # an arm that crosses the picture, or one seen from the wrong end
    return gap_radii < (4 if sighting.vote == Posture.OPEN else 0.5) and _has_wrist(sighting)


def is_still_a_hand(sighting: Sighting, radius_px: float, is_proven: bool) -> bool:
    """What came in at the edge like a fist, and has never opened, must show a wrist as it comes farther."""
    return (
        sighting.error < KEPT_ERROR
        and is_same_size(sighting, radius_px)
        and (is_proven or _has_wrist(sighting) or sighting.silhouette.has_spread_fingers())
        and not _is_sliver(sighting)
        and _is_solid(sighting, KEPT_EDGE_SHARE)
    )


def is_same_size(sighting: Sighting, radius_px: float) -> bool:
    return 0.6 < sighting.found.radius_px / radius_px < 1.5


def clarity(sighting: Sighting) -> Clarity:
    if sighting.error > CLEAR_ERROR or sighting.is_clipped:
        return Clarity.VAGUE
    return Clarity.OPEN_HAND if sighting.votes == {Posture.OPEN} else Clarity.NEAT


def _is_solid(sighting: Sighting, least_share: float) -> bool:
    """Whether much of its outline is an edge that the empty table lacks, or it hides the table's grain."""
    outline, wrist = sighting.outline, sighting.silhouette.wrist
    points = outline[2:-2:2]
    inside = regions.insets(points, sighting.cleaned.shape) > 2
    usable = inside & ((points - wrist.middle) @ wrist.direction > 0)
    tangents = (outline[4::2] - outline[:-4:2])[usable]
    normals = np.rint(tangents[:, ::-1] * (0.55, -0.55)).astype(int)
    columns, rows = np.array([points[usable] + normals, points[usable] - normals]).T
    sides = np.array([sighting.picture[rows, columns], sighting.table[rows, columns]])
    now, before = np.abs(sides[:, :, 0] - sides[:, :, 1]).max(axis=2)
    step = EDGE_STEP + sighting.noise
    if np.count_nonzero(now > before + step) > least_share * len(now):
        return True
    arm = sighting.silhouette.arm
    on_hand, round_it = (cv2.mean(sighting.grain, part)[0] for part in (sighting.silhouette.hand, ~arm))
    return (
        on_hand > HIDDEN_GRAIN
        and round_it < -HIDDEN_GRAIN
        and np.count_nonzero(before > now + step) < 0.3 * len(now)
    )


def is_beyond_doubt(sighting: Sighting) -> bool:
    """A fingertip at the picture's edge is a clear flat hand too, until its wrist fails to come."""
    return clarity(sighting) == Clarity.OPEN_HAND and (
        sighting.silhouette.has_spread_fingers() or (_shows_wrist_place(sighting) and _has_wrist(sighting))
    )


def _shows_wrist_place(sighting: Sighting) -> bool:
    return sighting.inset_radii(-1.5) > 0.3


def _has_wrist(sighting: Sighting) -> bool:
    """Much else is as round as a fist, but does not narrow into an arm. Out of sight, it is taken on trust."""
    if not _shows_wrist_place(sighting):
        return True
    palm, wrist = sighting.silhouette.palm, sighting.silhouette.wrist
    behind = np.subtract(palm.centre, np.outer(WRIST_PLACES_RADII, wrist.direction) * palm.radius_px)
    columns, rows = behind.clip(0, np.subtract(sighting.foreground.shape[::-1], 1)).round().astype(int).T
    narrows = sighting.silhouette.distances[rows, columns].min() < WIDEST_WRIST * palm.radius_px
    return bool(narrows and sighting.foreground[rows[1:], columns[1:]].any())


def _is_sliver(sighting: Sighting) -> bool:
    """Whether it barely shows at the picture's edge, as a passing elbow does."""
    if sighting.inset_radii(0) * sighting.found.radius_px > LEAST_DEPTH * min(sighting.window.picture_shape):
        return False
    points = sighting.window.to_picture(sighting.outline[::3])
    depth_px = float(regions.insets(points, sighting.window.picture_shape).max())
    return depth_px < LEAST_DEPTH * min(sighting.window.picture_shape)


def _is_warm(sighting: Sighting) -> bool:
    """All skin is redder than it is blue, unless the light is blue, as the table then shows."""
    _, red, blue = sighting.found.tone
    table_blue = TO_YCRCB[2] @ cv2.mean(sighting.table)[:3]
    return bool(red - blue > 2 - max(table_blue, 0))


def _is_shadow(sighting: Sighting) -> bool:
    """Whether being darker is all that sets it apart from the table."""
    hand = sighting.silhouette.hand
    darker_by = np.subtract(cv2.mean(sighting.table, hand), cv2.mean(sighting.picture, hand))[:3].mean()
    return bool(
        sighting.contrast - SHADE_WEIGHT * min(abs(darker_by), SHADE_CAP) < noise_floor(sighting.noise)
    )


def is_ghost(overview: Overview, region: Mask) -> bool:
    """Whether the region's outline is in the reference and not in the picture: something has left."""
    rim = regions.edges(overview.foreground & region)
    now, before = (
        regions.edges(view.luma) + 3 * regions.edges(view.red) for view in (overview.seen, overview.table)
    )
    # A smooth hand on grainy wood also has fewer edges than the reference, but those are everywhere.
    return cv2.mean(before, rim)[0] > 1.5 * max(cv2.mean(now, rim)[0], cv2.mean(now)[0])
