"""Templates are silhouettes, fingers up and forearm down, so that they outlive changes to the method."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import cv2

from gesture_solitaire.images import Mask, read_image
from gesture_solitaire.storage import bundled
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.posture import Classifier
from gesture_solitaire.vision.silhouette import measure

UP = (0.0, -1.0)


@dataclass(frozen=True)
class Template:
    posture: Posture
    mask: Mask


def read_templates(folder: Path) -> list[Template]:
    """The pictures named `open-*.png` and `closed-*.png`."""
    return [
        Template(posture, cv2.compare(read_image(path, cv2.IMREAD_GRAYSCALE), 127.0, cv2.CMP_GT))
        for posture in Posture
        for path in sorted(folder.glob(f"{posture}-*.png"))
    ]


def classifier_for(templates: Iterable[Template]) -> Classifier:
    """Each template serves for both hands."""
    return Classifier(
        [
            (template.posture, measure(mask, UP).signatures)
            for template in templates
            for mask in (template.mask, cv2.flip(template.mask, 1))
        ]
    )


def shipped_templates() -> list[Template]:
    return read_templates(bundled("templates"))


@functools.cache
def shipped_classifier() -> Classifier:
    return classifier_for(shipped_templates())
