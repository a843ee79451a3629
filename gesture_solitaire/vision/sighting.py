"""One close look at a place where a hand may be, through every stage of the method."""

import math
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from gesture_solitaire.images import Floats, Image, Mask
from gesture_solitaire.shapes.outline import outlines
from gesture_solitaire.vision import finder
from gesture_solitaire.vision.background import SHADE_CAP, SHADE_WEIGHT, BackgroundModel, noise_floor
from gesture_solitaire.vision.close_up import CloseUp, differing
from gesture_solitaire.vision.finder import CERTAIN, CLOSE_UP_PALM, RADIUS_PX, Detection
from gesture_solitaire.vision.hand import Posture, Stage
from gesture_solitaire.vision.matching import Match, TemplateMatcher
from gesture_solitaire.vision.regions import largest_region
from gesture_solitaire.vision.segmentation import Segmentation, segment
from gesture_solitaire.vision.silhouette import UP, Silhouette, measure
from gesture_solitaire.vision.skin import above, tone_of

REFRAMING = 3.0
"""The most log odds that a hand is likely to gain from a better framing."""
EDGE_DOUBT = 2.5
"""In log odds, set on the tuning clips: the edge makes fists of elbows and furniture."""
PLAIN_POSTURE = 3.0
"""Most hands in the tuning clips are open or closed by more log odds than this, and few false finds."""
PLAINLY_NEW = 0.75
"""Most of a real hand is new when it arrives, and a quarter of a patch that the light has changed."""
SETTLED_S, UNCHANGED = 0.5, 0.15
"""No hand keeps so still for this long that less than this share of it differs from the model."""
CENTRED = Detection(CLOSE_UP_PALM, RADIUS_PX, UP, CERTAIN)


@dataclass(frozen=True)
class Sighting:
    """Pictures, masks and the outline are the close-up's. `found` is the same hand in the frame."""

    time_s: float
    close_up: CloseUp
    picture: Image
    background: Floats
    noise: float
    finder_mask: Floats | None
    """Log odds. None where the finder is switched off."""
    segmentation: Segmentation
    outline: Floats
    silhouette: Silhouette
    matches: dict[str, Match]
    found: Detection
    tone: Floats
    """Of the skin, in YCrCb."""
    novelty: float
    """1 where the hand alone is new, -1 where it is part of the background, and 0 where that is not known."""

    @cached_property
    def votes(self) -> dict[str, Posture]:
        votes = {name: match.posture for name, match in self.matches.items()}
        if self.finder_mask is not None:
            votes["network"] = Posture.OPEN if self.found.open > 0 else Posture.CLOSED
        return votes

    @cached_property
    def reach_radii(self) -> float:
        """How far the fingers reach past the palm's centre."""
        palm, wrist = self.silhouette.palm, self.silhouette.wrist
        return float(((self.outline - palm.centre) @ wrist.direction).max()) / palm.radius_px

    @cached_property
    def loses_fingers(self) -> bool:
        """Whether the front of the hand runs into the frame's edge."""
        palm = self.silhouette.palm
        across, down = (self.outline - palm.centre).T / palm.radius_px
        front = self.outline[(down < 0.5 - self.reach_radii) & (np.abs(across) < 0.6)]
        return bool(self.close_up.insets(front).min(initial=math.inf) < RADIUS_PX / 3)

    @cached_property
    def contrast(self) -> float:
        """Between the hand's colour and that round it, in grey levels."""
        return math.dist(
            *(cv2.mean(self.picture, part) for part in (self.silhouette.hand, ~self.silhouette.arm))
        )


@dataclass
class Examiner:
    """Takes close looks at one frame."""

    frame: Image
    time_s: float
    background: BackgroundModel
    hands: Sequence[Detection]
    """Where the light cannot be metered."""
    matcher: TemplateMatcher
    without: Set[Stage]

    @cached_property
    def region(self) -> Detection | None:
        """Where the hand is, if the finder is switched off."""
        self.background.meter(self.frame, self.hands)
        return largest_region(self.frame, self.background, self.without)

    def look(self, expected: Detection, tone: Floats | None, least_score: float) -> Sighting | None:
        """`tone` is this hand's skin so far, if it is known. What scores less is not worth measuring."""
        if Stage.FINDER in self.without:
            if self.region is None:
                return None
            close_up = CloseUp.around(self.region, self.frame)
            return self._measure(close_up, close_up.crop(self.frame), CENTRED, None, tone)
        for _ in range(2):
            close_up = CloseUp.around(expected, self.frame)
            seen, finder_mask = finder.look(picture := close_up.crop(self.frame))
            if _is_well_framed(seen) or seen.score < least_score - REFRAMING:
                break
            expected = seen.moved(close_up.to_frame)
        return (
            self._measure(close_up, picture, seen, finder_mask, tone) if seen.score >= least_score else None
        )

    def second_opinion(self, sighting: Sighting) -> float:
        """The log odds from this look and a mirrored one. A hand convinces both; a chance likeness, one."""
        if sighting.finder_mask is None:
            return sighting.found.score
        mirrored = cv2.flip(CloseUp.around(sighting.found, self.frame).crop(self.frame), 1)
        is_at_edge = sighting.close_up.insets([sighting.silhouette.palm.centre])[0] < 1.2 * RADIUS_PX
        looks = sighting.found, finder.look(mirrored)[0]
        # A pattern on the wall that passes for a hand is seldom plainly open or plainly closed.
        wanted = PLAIN_POSTURE if sighting.novelty < PLAINLY_NEW else 0
        scores = [each.score - max(wanted - abs(each.open), 0) for each in looks]
        return sum(scores) / 2 - EDGE_DOUBT * bool(is_at_edge)

    def _measure(
        self,
        close_up: CloseUp,
        picture: Image,
        seen: Detection,
        finder_mask: Floats | None,
        tone: Floats | None,
    ) -> Sighting | None:
        """The talk's stages."""
        background, tone_now = self.background, tone_of(picture, _disc(seen, picture.shape))
        known = background.expected(close_up)
        parts = segment(
            picture, known, background.noise, tone_now if tone is None else tone, finder_mask, self.without
        )

        # False skin: of the groups that are left, the hand is the large one round the palm.
        least_px = 0 if Stage.CLEANING in self.without else seen.radius_px**2
        groups = [each for each in outlines(parts.cleaned) if cv2.contourArea(each) > least_px]
        if not groups:
            return None
        outline = max(groups, key=lambda group: cv2.pointPolygonTest(group, seen.palm, measureDist=True))
        arm = cv2.drawContours(np.zeros_like(parts.cleaned), [outline], 0, (255,), cv2.FILLED)
        shape = measure(arm, seen.palm, Stage.CUT not in self.without)
        found = seen._replace(palm=shape.palm.centre).moved(close_up.to_frame)
        matches = self.matcher.match(shape.signatures)
        return Sighting(
            self.time_s,
            close_up,
            picture,
            known,
            background.noise,
            finder_mask,
            parts,
            outline,
            shape,
            matches,
            found,
            tone_now,
            0 if Stage.BACKGROUND in self.without else self._novelty(close_up, picture, known, parts, shape),
        )

    def _novelty(
        self, close_up: CloseUp, picture: Image, known: Floats, parts: Segmentation, shape: Silhouette
    ) -> float:
        floor = 2 * noise_floor(self.background.noise)
        if max(close_up.blank[:3]) - min(close_up.blank[:3]) > 1:
            changed = above(parts.from_background, floor + SHADE_WEIGHT * SHADE_CAP / 2)
        else:  # being darker is what a shadow is, but it is all that a monochrome camera sees of a hand
            changed = differing(picture, known.astype(np.uint8), 2 * floor)
        on_hand, round_it = (cv2.mean(changed, part)[0] / 255 for part in (shape.hand, ~shape.arm))
        is_settled = self.time_s - self.background.started_s > SETTLED_S
        return -1 if is_settled and on_hand < UNCHANGED else max(on_hand - round_it, 0)


def _is_well_framed(seen: Detection) -> bool:
    """Within about two standard deviations of the finder's training close-ups."""
    is_upright = seen.direction[1] < -0.7 * math.hypot(*seen.direction)
    return is_upright and seen.radii_from(CENTRED) < 0.8 and 0.75 < seen.radius_px / RADIUS_PX < 1.3


def _disc(hand: Detection, shape: tuple[int, ...]) -> Mask:
    """The middle of the palm, where its colour is pure."""
    centre, radius = [round(at) for at in hand.palm], round(0.7 * hand.radius_px)
    return cv2.circle(np.zeros(shape[:2], np.uint8), centre, radius, (255,), cv2.FILLED)
