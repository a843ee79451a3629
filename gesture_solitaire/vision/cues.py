"""Single signs that a sighting is, or is not, a hand."""

import cv2
import numpy as np

from gesture_solitaire.vision import regions
from gesture_solitaire.vision.colour import TO_YCRCB
from gesture_solitaire.vision.foreground import GRAIN_WEIGHT, SHADE_CAP, SHADE_WEIGHT, noise_floor
from gesture_solitaire.vision.overview import Overview
from gesture_solitaire.vision.sighting import Sighting

EDGE_STEP = 4.0
"""Grey levels, beyond the noise, between the two sides of an edge."""
HIDDEN_GRAIN = 0.1
FAINT = 9.0
"""Compression and drifting light leave patches of up to this contrast."""
LEAST_DEPTH = 0.12
"""How far into the picture a hand reaches, as a share of its shorter side."""
WRIST_PLACES_RADII = (1.2, 1.6, 2.0, 2.4)
FOREARM_RADII = 4.5
WIDEST_WRIST = 0.88
"""As a share of the palm's width. A bare forearm measures about 1."""


def is_solid(sighting: Sighting, least_share: float) -> bool:
    """Whether much of its outline is an edge that the empty table lacks, or it hides the table's grain."""
    outline, silhouette = sighting.outline, sighting.silhouette
    points = outline[2:-2:2]
    inside = regions.insets(points, sighting.cleaned.shape) > 2
    usable = inside & ((points - silhouette.wrist.middle) @ silhouette.wrist.direction > 0)
    tangents = (outline[4::2] - outline[:-4:2])[usable]
    normals = np.rint(tangents[:, ::-1] * (0.55, -0.55)).astype(int)
    columns, rows = np.array([points[usable] + normals, points[usable] - normals]).T
    sides = np.array([sighting.picture[rows, columns], sighting.table[rows, columns]])
    now, before = np.abs(sides[:, :, 0] - sides[:, :, 1]).max(axis=2)
    step = EDGE_STEP + sighting.noise
    if np.count_nonzero(now > before + step) > least_share * len(now):
        return True
    if np.count_nonzero(before > now + step) >= 0.3 * len(now):
        return False
    on_hand, round_it = (cv2.mean(sighting.grain, part)[0] for part in (silhouette.hand, ~silhouette.arm))
    return on_hand > HIDDEN_GRAIN and round_it < -HIDDEN_GRAIN


def is_faint(sighting: Sighting) -> bool:
    """Whether its colour alone hardly sets it apart from the table."""
    return sighting.contrast - GRAIN_WEIGHT * cv2.mean(sighting.grain, sighting.silhouette.hand)[0] < FAINT


def is_shadow(sighting: Sighting) -> bool:
    """Whether being darker is all that sets it apart from the table."""
    table, seen = (
        sum(cv2.mean(image, sighting.silhouette.hand)) / 3 for image in (sighting.table, sighting.picture)
    )
    return sighting.contrast - SHADE_WEIGHT * min(abs(table - seen), SHADE_CAP) < noise_floor(sighting.noise)


def is_warm(sighting: Sighting) -> bool:
    """All skin is redder than it is blue, unless the light is blue, as the table then shows."""
    _, red, blue = sighting.found.tone
    table_blue = TO_YCRCB[2] @ cv2.mean(sighting.table)[:3]
    return bool(red - blue > 2 - max(table_blue, 0))


def is_sliver(sighting: Sighting) -> bool:
    """Whether it barely shows at the picture's edge, as a passing elbow does."""
    window = sighting.window
    least_px = LEAST_DEPTH * min(window.picture_shape)
    if sighting.inset_radii(0) * sighting.found.radius_px > least_px:
        return False
    return bool(
        regions.insets(window.to_picture(sighting.outline[::3]), window.picture_shape).max() < least_px
    )


def has_wrist(sighting: Sighting) -> bool | None:
    """Whether it narrows into an arm, as a mug does not. None if that place is outside the picture."""
    if sighting.inset_radii(-WRIST_PLACES_RADII[0]) <= 0:
        return None
    palm, wrist = sighting.silhouette.palm, sighting.silhouette.wrist
    behind = np.subtract(palm.centre, np.outer(WRIST_PLACES_RADII, wrist.direction) * palm.radius_px)
    columns, rows = behind.clip(0, np.subtract(sighting.foreground.shape[::-1], 1)).round().astype(int).T
    if not sighting.foreground[rows[1:], columns[1:]].any():
        return False
    if sighting.inset_radii(-WRIST_PLACES_RADII[-1]) <= 0:
        return None
    return bool(sighting.silhouette.distances[rows, columns].min() < WIDEST_WRIST * palm.radius_px)


def is_backwards(sighting: Sighting, overview: Overview) -> bool:
    """Whether its "fingers" run into the picture's edge while no arm lies behind it."""
    if not sighting.loses_fingers or sighting.inset_radii(-FOREARM_RADII) < 0:
        return False
    found = sighting.found
    x, y = np.subtract(found.palm, np.multiply(found.direction, FOREARM_RADII * found.radius_px))
    column, row = (round(value) for value in overview.window.from_picture((x, y)))
    reach = round(found.radius_px * overview.window.scale)
    return not overview.foreground[
        max(row - reach, 0) : row + reach, max(column - reach, 0) : column + reach
    ].any()
