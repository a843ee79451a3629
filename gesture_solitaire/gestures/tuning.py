"""What the player has chosen about hand control."""

from dataclasses import dataclass
from typing import Annotated

import msgspec

from gesture_solitaire.pointer import CameraView, Trigger


@dataclass(frozen=True)
class Tuning:
    view: CameraView | None = None
    """With None, it is worked out from the picture."""
    flipped: bool = False
    """The camera mirrors its own picture."""
    trigger: Trigger = Trigger.FIST
    speed: Annotated[float, msgspec.Meta(ge=0.1, le=10)] = 1.0
    """At 2, the hand crosses the window in half the distance."""
    steadying: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0
    """The least that is applied, from 0 to 1. A shaking hand gets more without asking."""


USUAL_TUNING = Tuning()
