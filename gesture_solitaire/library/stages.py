"""Every stage of the method for one frame, as arrays."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Self

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask
from gesture_solitaire.vision.close_up import shrink
from gesture_solitaire.vision.finder import CELL_PX
from gesture_solitaire.vision.hand import Hand, Posture, Stage
from gesture_solitaire.vision.matching import Match, Template, TemplateMatcher
from gesture_solitaire.vision.search import FINE_PIXELS, SCALES, search
from gesture_solitaire.vision.segmentation import segment
from gesture_solitaire.vision.sighting import Sighting
from gesture_solitaire.vision.skin import TO_YCRCB
from gesture_solitaire.vision.tracker import HandTracker
from gesture_solitaire.vision.vote import lead_of_open

VOTERS = (Stage.CENTRE, Stage.WRIST, Stage.CIRCLE, Stage.NETWORK)
USUAL_TONE = TO_YCRCB @ np.array([122, 140, 172], np.float32)
"""Skin in the middle of the YCrCb box, for when there is no hand to take a tone from."""


@dataclass(frozen=True, eq=False)
class Stages:
    """Each is worked out when it is first read, and later frames do not change it."""

    frame: Image = field(repr=False)
    time_s: float
    hand: Hand | None
    without: frozenset[Stage]
    background: Image = field(repr=False)
    """The background model, as a BGR picture of about 320x240."""
    sighting: Sighting | None = field(repr=False)
    """The latest close look. It is older than the frame while the hand keeps its shape."""
    _noise: float = field(repr=False)
    _tone: Floats = field(repr=False)
    _matcher: TemplateMatcher = field(repr=False)

    @classmethod
    def of(cls, tracker: HandTracker, frame: Image, time_s: float, hand: Hand | None) -> Self:
        """Call it straight after `hand = tracker.update(frame, time_s)`."""
        model, sighting = tracker.background, tracker.sighting if hand else None
        background = cv2.convertScaleAbs(model.expected()) if model else shrink(frame)[0]
        tone = sighting.tone if sighting else USUAL_TONE if tracker.skin_tone is None else tracker.skin_tone
        noise, without = model.noise if model else 0.0, frozenset(tracker.without)
        return cls(frame, time_s, hand, without, background, sighting, noise, tone, tracker.matcher)

    @cached_property
    def whole(self) -> Stages:
        """The same frame, with `picture` and its masks covering all of it even if there is a hand."""
        return replace(self, sighting=None)

    @cached_property
    def finder_map(self) -> Floats:
        """The chance of a palm at each pixel of `background`, at whichever scale gives it the most."""
        height, width = self.background.shape[:2]
        likeliest = np.zeros((height, width), np.float32)
        for scale, cells in zip(SCALES, search(*shrink(self.frame)).maps, strict=True):
            cell_px = CELL_PX * math.sqrt(width * height / FINE_PIXELS) / scale
            place = np.array([[cell_px, 0, (cell_px - 1) / 2], [0, cell_px, (cell_px - 1) / 2]])
            layer = cv2.warpAffine(
                _chance(cells), place, (width, height), None, cv2.INTER_NEAREST, cv2.BORDER_REPLICATE
            )
            np.maximum(likeliest, layer, out=likeliest)
        return likeliest

    @cached_property
    def picture(self) -> Image:
        """What the masks are of: an upright close-up of the hand, or with none the whole frame, shrunk."""
        return self.sighting.picture if self.sighting else shrink(self.frame)[0]

    @cached_property
    def masks(self) -> dict[str, Mask]:
        """In the method's order. "finder" needs a close-up, and "hand" is what the wrist cut leaves."""
        sighting = self.sighting
        parts = (
            sighting.segmentation
            if sighting
            else segment(self.picture, self.background, self._noise, self._tone, None, self.without)
        )
        found = hand = np.zeros_like(parts.cleaned)
        if sighting:
            hand = sighting.silhouette.hand
            if sighting.finder_mask is not None:
                found = cv2.convertScaleAbs(_chance(sighting.finder_mask), alpha=255)
        return {
            "finder": found,
            "foreground": parts.foreground,
            **parts.skin._asdict(),
            "fused": parts.fused,
            "cleaned": parts.cleaned,
            "hand": hand,
        }

    @cached_property
    def distances(self) -> Floats:
        """The cleaned mask's distance transform, whose peak is the palm."""
        if self.sighting:
            return self.sighting.silhouette.distances
        # Pixels beyond the picture count as off the mask, or a full mask would be infinitely deep.
        framed = cv2.copyMakeBorder(self.masks["cleaned"], 1, 1, 1, 1, cv2.BORDER_CONSTANT)
        return cv2.distanceTransform(framed, cv2.DIST_L2, 3)[1:-1, 1:-1]

    @property
    def signatures(self) -> dict[str, Floats]:
        """By name: "centre", "wrist" and "circle". Empty with no hand."""
        return self.sighting.silhouette.signatures if self.sighting else {}

    @property
    def templates(self) -> Sequence[Template]:
        """All those that the signatures are matched against."""
        return self._matcher.templates

    @cached_property
    def nearest(self) -> dict[str, dict[Posture, Match]]:
        """For each signature, the nearest open and the nearest closed template."""
        matches = {posture: _only(self._matcher, posture).match(self.signatures) for posture in Posture}
        return {name: {posture: matches[posture][name] for posture in Posture} for name in self.signatures}

    @cached_property
    def votes(self) -> dict[str, float]:
        """What each voter that is switched on casts: above zero for open, and below it for closed."""
        if self.sighting is None:
            return {}
        voters = (voter for voter in VOTERS if voter in self.sighting.votes and voter not in self.without)
        return {voter.value: lead_of_open(self.sighting, set(VOTERS) - {voter}) for voter in voters}


_only = lru_cache(maxsize=4)(TemplateMatcher.only)


def _chance(log_odds: Floats) -> Floats:
    chance: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chance
