"""Templates are silhouettes, fingers up and forearm down, so that they outlive changes to the method."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask, read_image
from gesture_solitaire.storage import bundled, read_document
from gesture_solitaire.vision.fourier_vote import FourierVoter, descriptors
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.posture import Classifier
from gesture_solitaire.vision.silhouette import measure

UP = (0.0, -1.0)
WEIGHTS_FILE, WEIGHTS_VERSION = "weights.json", 1


@dataclass(frozen=True)
class Template:
    posture: Posture
    mask: Mask


@dataclass(frozen=True)
class Weights:
    """Of the Fourier descriptors."""

    weights: list[float]


def classifier_for(templates: Sequence[Template]) -> Classifier:
    """Each template serves for both hands."""
    return Classifier(
        [
            (template.posture, measure(mask, UP).signatures)
            for template in templates
            for mask in (template.mask, cv2.flip(template.mask, 1))
        ]
    )


def fourier_voter_for(templates: Sequence[Template], weights: Floats | None) -> FourierVoter:
    return FourierVoter([(each.posture, descriptors(measure(each.mask, UP))) for each in templates], weights)


@functools.cache
def shipped_templates() -> tuple[Template, ...]:
    return tuple(
        Template(posture, read_image(path, cv2.IMREAD_GRAYSCALE))
        for posture in Posture
        for path in sorted(bundled("templates").glob(f"{posture}-*.png"))
    )


def shipped_weights() -> Floats:
    return np.array(read_document(bundled("templates") / WEIGHTS_FILE, Weights, WEIGHTS_VERSION).weights)
