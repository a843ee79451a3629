"""Background subtraction that sees through shadows. Distances are in grey levels."""

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask
from gesture_solitaire.vision.arrays import above
from gesture_solitaire.vision.colour import BLACK_LEVEL, Planes, tint_distance

DEEPEST_SHADOW, BRIGHTEST_GLOW = 0.4, 1.06
"""The shares of its usual light between which the table is still the table."""
LUMA_WEIGHT = 0.6
"""Of brightness outside that range, against chroma, which light changes less."""
SHADE_WEIGHT, SHADE_CAP = 0.1, 30.0
"""Brightness inside it is weak evidence, and a hard shadow is no more of it than a soft one."""
GRAIN_WEIGHT = 6.0
SKIN_SHARE = 0.7
"""Under 1, because skin varies more about its tone than the table does about its reference."""
CEILING, BLIND_CEILING = 30.0, 9.0
"""What is this far from the table is foreground whatever its colour: with a skin tone known, and without."""


def hidden_grain(seen: Floats, table: Floats, noise: float) -> Floats:
    """From -1 where the table's grain shows, through 0 where it has none, to 1 where it is covered.

    A shadow only dims the grain. This finds a hand that has the colour of the wood under it.
    """
    seen_mean, table_mean = cv2.blur(seen, (3, 3)), cv2.blur(table, (3, 3))
    grain = (table - table_mean) * ((seen_mean + BLACK_LEVEL) / (table_mean + BLACK_LEVEL))
    # The squared error if the grain is taken to be there, less that if it is not.
    hidden = grain * (grain - 2 * (seen - seen_mean))
    return cv2.blur(hidden / (np.abs(hidden) + (4 * noise**2 + 1)), (3, 3))


def difference(seen: Planes, table: Planes, grain: Floats) -> Floats:
    """How badly each pixel is explained as the table, lit or in shadow."""
    usual = table.luma + BLACK_LEVEL
    ratio = (seen.luma + BLACK_LEVEL) / usual
    shade = ratio.clip(DEEPEST_SHADOW, BRIGHTEST_GLOW)
    total = tint_distance(seen, table.red, table.blue, shade)
    total = cv2.scaleAdd(cv2.absdiff(ratio, shade) * usual, LUMA_WEIGHT, total)
    total = cv2.scaleAdd(cv2.absdiff(seen.luma, table.luma).clip(0, SHADE_CAP), SHADE_WEIGHT, total)
    return cv2.scaleAdd(grain, GRAIN_WEIGHT, total)


def noise_floor(noise: float) -> float:
    """The least difference that can be told from the table."""
    return 1 + 0.7 * noise


def subtract(from_table: Floats, from_skin: Floats | None, noise: float, blind_share: float = 0.45) -> Mask:
    """The pixels that are nearer to the player's skin than to the table, or far from both.

    With no skin tone to go by, they are those that differ by `blind_share` of the strongest difference.
    """
    floor = noise_floor(noise)
    if from_skin is None:
        strongest = cv2.minMaxLoc(cv2.blur(from_table, (7, 7)))[1]
        margin = from_table - max(min(blind_share * strongest, BLIND_CEILING), 1.5 * floor)
    else:
        margin = from_table - (SKIN_SHARE * from_skin).clip(floor, max(CEILING, floor))
    # Limiting each pixel's say keeps a bright neighbour from swelling the outline.
    return above(cv2.GaussianBlur(margin.clip(-2 * floor, 2 * floor), (3, 3), 0), 0)
