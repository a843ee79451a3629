"""Open or closed: three signatures, each matched against the templates, and their vote."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Mask
from gesture_solitaire.shapes.circular import CircularMatcher
from gesture_solitaire.shapes.signatures import angle_distance, circle_shares, unroll
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.palm import Palm
from gesture_solitaire.vision.wrist import Wrist

PALM_REACH_RADII = 3.0
WRIST_REACH_RADII = 5.0
ANGULAR = ("centre", "wrist")

Signatures = dict[str, Floats]


def describe(hand: Mask, palm: Palm, wrist: Wrist) -> Signatures:
    """Lengths are in palm radii, which are far steadier than the wrist's width."""
    # The palm is there even where the picture's edge hides it.
    margin = round(palm.radius_px)
    hand = cv2.copyMakeBorder(hand, margin, margin, margin, margin, cv2.BORDER_CONSTANT)
    centre, middle = ((x + margin, y + margin) for x, y in (palm.centre, wrist.middle))
    cv2.circle(hand, (round(centre[0]), round(centre[1])), margin - 1, (255,), cv2.FILLED)
    round_palm = unroll(hand, centre, PALM_REACH_RADII * palm.radius_px)
    round_wrist = unroll(hand, middle, WRIST_REACH_RADII * palm.radius_px)
    return {
        "centre": _webbed(angle_distance(round_palm)) * PALM_REACH_RADII,
        "wrist": _webbed(angle_distance(round_wrist)) * WRIST_REACH_RADII,
        "circle": circle_shares(round_palm),
    }


def _webbed(signature: Floats) -> Floats:
    """Without the gaps between fingers, which never line up with a template's."""
    wrapped = np.concatenate([signature[-2:], signature, signature[:2]])[None]
    return cv2.morphologyEx(wrapped, cv2.MORPH_CLOSE, np.ones((1, 3), np.uint8))[0, 2:-2]


@dataclass(frozen=True)
class Match:
    """One signature and its nearest template."""

    posture: Posture
    signature: Floats
    template: Floats
    shift: int
    error: float


class Classifier:
    def __init__(self, examples: Sequence[tuple[Posture, Signatures]]) -> None:
        self._examples = examples
        self._postures = [posture for posture, _ in examples]
        self._templates = {name: np.array([each[name] for _, each in examples]) for name in examples[0][1]}
        self._matchers = {name: CircularMatcher(self._templates[name]) for name in ANGULAR}

    def with_example(self, posture: Posture, signatures: Signatures) -> Classifier:
        return Classifier([*self._examples, (posture, signatures)])

    def errors(self, name: str, signature: Floats) -> Floats:
        """[template, shift]: mean squared errors."""
        if name in self._matchers:
            return self._matchers[name].errors(signature)
        errors: Floats = np.square(self._templates[name] - signature).mean(axis=1, keepdims=True)
        return errors

    def match(self, signatures: Signatures) -> dict[str, Match]:
        matches = {}
        for name, signature in signatures.items():
            errors = self.errors(name, signature)
            nearest, shift = divmod(int(errors.argmin()), errors.shape[1])
            template = self._templates[name][nearest]
            matches[name] = Match(
                self._postures[nearest], signature, template, shift, float(errors[nearest, shift])
            )
        return matches
