"""Which pixels are hand: background subtraction and skin, fused with the finder's mask, and then cleaned."""

from collections.abc import Set
from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask
from gesture_solitaire.vision.background import difference, subtract
from gesture_solitaire.vision.hand import Stage
from gesture_solitaire.vision.skin import Planes, SkinMasks, above, detect_skin, skin_distance

SOURCES = (Stage.BACKGROUND, Stage.HSV, Stage.YCRCB, Stage.DISTANCE)
SURE = 1.5
"""The finder's log odds beyond which a pixel serves as an example of hand, or of not hand."""
STRONGEST = 3.0
"""The most that the other sources may add to its log odds: they move an outline, and cannot add a limb."""


@dataclass(frozen=True)
class Segmentation:
    foreground: Mask
    skin: SkinMasks
    fused: Mask
    cleaned: Mask
    from_background: Floats
    """How far each pixel is from the background model, in grey levels."""


def segment(
    picture: Image, background: Floats, noise: float, tone: Floats, finder: Floats | None, without: Set[Stage]
) -> Segmentation:
    """`finder` holds the network's log odds for each pixel. Without them, this is the talk's own rule."""
    seen = Planes.of(picture)
    from_background, from_skin = difference(seen, Planes.of(background)), skin_distance(seen, tone)
    foreground, skin = (
        subtract(from_background, from_skin, noise),
        detect_skin(picture, seen.luma, from_skin, tone),
    )
    sources = {
        stage: mask for stage, mask in zip(SOURCES, (foreground, *skin), strict=True) if stage not in without
    }
    fused = _by_rule(sources, foreground) if finder is None else _by_trust(sources, finder)
    # False skin: each pixel sides with most of its neighbours.
    cleaned = fused if Stage.CLEANING in without else cv2.medianBlur(fused, 3)
    return Segmentation(foreground, skin, fused, cleaned, from_background)


def _by_rule(sources: dict[Stage, Mask], like: Mask) -> Mask:
    """Foreground, and either inside both boxes or near the skin's tone."""
    everything = np.full_like(like, 255)
    boxes = [sources[stage] for stage in (Stage.HSV, Stage.YCRCB) if stage in sources]
    detectors = [boxes[0] & boxes[-1]] if boxes else []
    detectors += [sources[Stage.DISTANCE]] if Stage.DISTANCE in sources else []
    skin = detectors[0] | detectors[-1] if detectors else everything
    return sources.get(Stage.BACKGROUND, everything) & skin


def _by_trust(sources: dict[Stage, Mask], finder: Floats) -> Mask:
    """Each combination of answers counts for as much as it tells hand from not hand in this very picture.

    So a skin box counts for nothing over wood, and the background for nothing while the camera is moving.
    """
    answers = np.zeros(finder.shape, np.uint8)
    for bit, mask in enumerate(sources.values()):
        answers |= mask & (1 << bit)
    on_hand, off_hand = (
        cv2.calcHist([answers], [0], examples, [16], [0, 16]).ravel()
        for examples in (above(finder, SURE), ~above(finder, -SURE))
    )
    rare = 0.01  # an answer that hardly occurs says little
    odds = (on_hand / (on_hand.sum() + 1) + rare) / (off_hand / (off_hand.sum() + 1) + rare)
    return above(finder + np.log(odds).clip(-STRONGEST, STRONGEST).take(answers), 0)
