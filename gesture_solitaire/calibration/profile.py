"""All that a calibration learns, as one value that fits in JSON. It holds no camera picture."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from gesture_solitaire.calibration.grip import OwnGrip, OwnGripTracker
from gesture_solitaire.gestures.reach import Reach
from gesture_solitaire.images import Mask
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.matching import PALM, RADIUS_PX, SIDE_PX, Template, shipped_templates
from gesture_solitaire.vision.silhouette import Silhouette, measure
from gesture_solitaire.vision.tracker import HandTracker

WRIST_ROW, WRIST_PX = 89, 21
MOST_SHAPES = 60
"""Each is matched on every frame. Adding to a full profile drops its oldest."""


@dataclass(frozen=True)
class StoredShape:
    """A silhouette of the player's hand, fingers up."""

    posture: Posture
    bits: bytes
    """One for each pixel, row by row."""

    def __post_init__(self) -> None:
        if len(self.bits) * 8 != SIDE_PX**2:
            raise ValueError(f"a shape has {SIDE_PX} by {SIDE_PX} bits")

    @classmethod
    def of(cls, posture: Posture, seen: Silhouette) -> Self:
        (x, y), palm = seen.wrist.direction, seen.palm
        turn = np.array([[-y, x], [-x, -y]]) * RADIUS_PX / palm.radius_px
        place = np.column_stack([turn, PALM - turn @ palm.centre])
        upright = cv2.warpAffine(seen.arm, place, (SIDE_PX, SIDE_PX))
        # The forearm may be out of sight or in a sleeve, so a plain one takes its place.
        upright[WRIST_ROW:] = 0
        upright[PALM[1] :, PALM[0] - WRIST_PX // 2 : PALM[0] + WRIST_PX // 2 + 1] = 255
        return cls(posture, np.packbits(upright > 127).tobytes())

    @property
    def mask(self) -> Mask:
        return np.unpackbits(np.frombuffer(self.bits, np.uint8)).reshape(SIDE_PX, SIDE_PX) * np.uint8(255)

    @cached_property
    def template(self) -> Template:
        return Template(self.posture, self.mask, is_own=True)

    @cached_property
    def is_usable(self) -> bool:
        """Whether a palm of about the right size can be found in it."""
        if not self.mask[PALM[::-1]]:
            return False
        seen = measure(self.mask, PALM)
        return RADIUS_PX / 2 < seen.palm.radius_px < 2 * RADIUS_PX and bool(seen.hand.any())


@dataclass(frozen=True)
class Profile:
    """With nothing but a name, it is the game as shipped. Content that makes no sense is a ValueError."""

    name: str = ""
    shapes: tuple[StoredShape, ...] = ()
    uses_own: bool = False
    uses_shipped: bool = True
    """Which templates are matched: the choice that scored best."""
    weights: tuple[float, ...] | None = None
    """Version 1 stored these for a Fourier voter. Nothing reads them."""
    skin_tone: tuple[float, float, float] | None = None
    """Luma, and the red and blue differences from grey."""
    reach: Reach | None = None
    tremor_radii: float = 0.0
    """How far the resting hand usually strays from its averaged path."""
    grip: OwnGrip | None = None
    """It takes the vote's place, for a hand whose two shapes the vote cannot tell apart."""

    def __post_init__(self) -> None:
        if len(self.shapes) > MOST_SHAPES:
            raise ValueError(f"a profile holds at most {MOST_SHAPES} shapes")
        if not all(shape.is_usable for shape in self.shapes):
            raise ValueError("one of its shapes is not a hand")
        own = {shape.posture for shape in self.shapes if self.uses_own}
        if not self.uses_shipped and own != set(Posture):
            raise ValueError("it needs both open and closed templates")
        if not 0 <= self.tremor_radii < 10:
            raise ValueError("its tremor is not a size")
        if self.skin_tone and not (self.skin_tone[0] >= 0 and all(abs(n) <= 256 for n in self.skin_tone)):
            raise ValueError("its skin tone is not a colour")

    @property
    def templates(self) -> list[Template]:
        own = [shape.template for shape in self.shapes if self.uses_own]
        return [*own, *(shipped_templates() if self.uses_shipped else ())]

    @property
    def uses(self) -> str:
        """Which templates are matched, in words."""
        if self.grip:
            return "own grip"
        return "shipped" if not self.uses_own else "own and shipped" if self.uses_shipped else "own"

    def tracker(self) -> HandTracker:
        tone = None if self.skin_tone is None else np.array(self.skin_tone)
        return (
            OwnGripTracker(self.grip, self.templates, tone)
            if self.grip
            else HandTracker(self.templates, tone)
        )
