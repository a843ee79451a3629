"""What every source hands out."""

from dataclasses import dataclass, field

from gesture_solitaire.images import Image


@dataclass(frozen=True, eq=False)
class Frame:
    bgr: Image = field(repr=False)
    time_s: float
    """When it was taken. Within one source it always increases."""
    index: int
    """Counted from 0. A live camera's frames skip numbers when their reader falls behind."""
