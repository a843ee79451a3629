"""Small array operations in their quickest form. On pictures this small, numpy's overhead is the cost."""

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask


def above(values: Floats, limit: float) -> Mask:
    mask: Mask = cv2.compare(values, float(limit), cv2.CMP_GT)  # type: ignore[call-overload]
    return mask


def quantile(values: Floats, share: float) -> Floats:
    """Along the last axis."""
    chosen: Floats = np.sort(values)[..., int(values.shape[-1] * share)]
    return chosen
