"""Templates, and matching each signature against them."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask, read_image
from gesture_solitaire.shapes.circular import CircularMatcher
from gesture_solitaire.storage import bundled
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.silhouette import Signatures, measure

SIDE_PX, PALM, RADIUS_PX = 128, (64, 68), 16
"""How a template is framed. Stored profiles depend on it."""
ANGULAR = ("centre", "wrist")


@dataclass(frozen=True, eq=False)
class Template:
    """A silhouette, fingers up, so that it outlives changes to the signatures."""

    posture: Posture
    mask: Mask
    is_own: bool = False
    """Whether the player recorded it."""

    @functools.cached_property
    def signatures(self) -> list[Signatures]:
        """As it is, and mirrored for the other hand."""
        return [measure(mask, PALM).signatures for mask in (self.mask, cv2.flip(self.mask, 1))]


@dataclass(frozen=True)
class Match:
    """One signature and its nearest template."""

    signature: Floats
    template: Template
    fitted: Floats
    """The template's signature, at the shift that fits best."""
    error: float
    """Root mean square."""

    @property
    def posture(self) -> Posture:
        return self.template.posture


class TemplateMatcher:
    def __init__(self, templates: Sequence[Template]) -> None:
        self.templates = templates
        examples = [signatures for template in templates for signatures in template.signatures]
        self._rows = {name: np.array([each[name] for each in examples]) for name in examples[0]}
        self._circular = {name: CircularMatcher(self._rows[name]) for name in ANGULAR}

    def errors(self, name: str, signature: Floats) -> Floats:
        """Mean squared errors by shift, in two rows for each template."""
        if name in self._circular:
            return self._circular[name].errors(signature)
        errors: Floats = np.square(self._rows[name] - signature).mean(axis=1, keepdims=True)
        return errors

    def match(self, signatures: Signatures) -> dict[str, Match]:
        matches = {}
        for name, signature in signatures.items():
            errors = self.errors(name, signature)
            row, shift = divmod(int(errors.argmin()), errors.shape[1])
            nearest, error = self._rows[name][row], max(float(errors[row, shift]), 0) ** 0.5
            fitted = np.concatenate([nearest[-shift:], nearest[:-shift]])
            matches[name] = Match(signature, self.templates[row // 2], fitted, error)
        return matches

    def only(self, posture: Posture) -> TemplateMatcher:
        return TemplateMatcher([template for template in self.templates if template.posture is posture])


@functools.cache
def shipped_templates() -> tuple[Template, ...]:
    return tuple(
        Template(posture, read_image(path, cv2.IMREAD_GRAYSCALE))
        for posture in Posture
        for path in sorted(bundled("templates").glob(f"{posture}-*.png"))
    )
