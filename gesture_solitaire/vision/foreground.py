"""Background subtraction that sees through shadows."""

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask
from gesture_solitaire.vision.colour import BLACK_LEVEL, Planes, tint_distance

DEEPEST_SHADOW = 0.4
BRIGHTEST_GLOW = 1.06
SHADE_WEIGHT = 0.1
SHADE_CAP = 30.0
LUMA_WEIGHT = 0.6
GRAIN_WEIGHT = 6.0
GRAIN_NOISE = 2.0
FLOOR = 1.0
FLOOR_NOISE = 0.7
CEILING = 30.0
SMOOTH = 3
SAY = 2.0
SKIN_SHARE = 0.7
BLIND_CEILING = 9.0
BLIND_SHARE = 0.45


def difference(seen: Planes, table: Planes, grain: Floats) -> Floats:
    """How badly each pixel is explained as the table, lit or in shadow, in grey levels."""
    ratio = (seen.luma + BLACK_LEVEL) / (table.luma + BLACK_LEVEL)
    shade = np.minimum(np.maximum(ratio, DEEPEST_SHADOW), BRIGHTEST_GLOW)
    unexplained = cv2.absdiff(ratio, shade) * (table.luma + BLACK_LEVEL)
    total = tint_distance(seen, table.red, table.blue, shade)
    total = cv2.scaleAdd(unexplained, LUMA_WEIGHT, total)
    total = cv2.scaleAdd(np.minimum(cv2.absdiff(seen.luma, table.luma), SHADE_CAP), SHADE_WEIGHT, total)
    return cv2.scaleAdd(grain, GRAIN_WEIGHT, total)


def hidden_grain(seen: Floats, table: Floats, noise: float) -> Floats:
    """From -1 where the table's grain shows, through 0 where it has none, to 1 where it is covered.

    A shadow only dims the grain. This finds a hand that has the colour of the wood under it.
    """
    seen_mean, table_mean = cv2.blur(seen, (3, 3)), cv2.blur(table, (3, 3))
    grain = (table - table_mean) * ((seen_mean + BLACK_LEVEL) / (table_mean + BLACK_LEVEL))
    energy = grain * grain
    hidden = energy - 2 * grain * (seen - seen_mean)
    vote = hidden / (np.abs(hidden) + (GRAIN_NOISE * noise) ** 2 + 1)
    return cv2.blur(vote, (3, 3))


def noise_floor(noise: float) -> float:
    """The least difference that can be told from the table."""
    return FLOOR + FLOOR_NOISE * noise


def subtract(from_table: Floats, from_skin: Floats | None, noise: float) -> Mask:
    """The pixels that are nearer to the player's skin than to the table, or far from both."""
    floor = noise_floor(noise)
    if from_skin is None:
        strongest = cv2.minMaxLoc(cv2.blur(from_table, (7, 7)))[1]
        margin = from_table - max(min(BLIND_SHARE * strongest, BLIND_CEILING), 1.5 * floor)
    else:
        margin = from_table - np.maximum(np.minimum(SKIN_SHARE * from_skin, CEILING), floor)
    # Limiting each pixel's say keeps a bright neighbour from swelling the outline.
    margin = np.minimum(np.maximum(margin, -SAY * floor), SAY * floor)
    return cv2.compare(cv2.GaussianBlur(margin, (SMOOTH, SMOOTH), 0), 0.0, cv2.CMP_GT)
