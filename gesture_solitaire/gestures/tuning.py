"""What hand control is told from outside: chiefly, what the player has chosen."""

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
    is_carrying: bool = False
    """Something is held by resting or by a key, which the hand does not show. The area then stays put."""


USUAL_TUNING = Tuning()
