"""What is remembered of the hand between frames."""

import math

import numpy as np

from gesture_solitaire.images import Floats, Point
from gesture_solitaire.vision.colour import relit
from gesture_solitaire.vision.fourier_vote import FourierVoter, descriptors
from gesture_solitaire.vision.hand import Hand, Posture
from gesture_solitaire.vision.overview import Guess
from gesture_solitaire.vision.plausibility import NEW_ERROR, Clarity, clarity
from gesture_solitaire.vision.sighting import Sighting

CLOSE_S, OPEN_S = 0.03, 0.06
"""How long the vote must hold: two and three frames at 30 a second."""
RADIUS_S, TONE_S = 0.3, 0.1
FAST = 10.0
FOURIER = True
DOUBT_S = 0.5
FIST_REACH_RADII, FLAT_REACH_RADII = 1.4, 2.7


class Track:
    def __init__(self, sighting: Sighting, time_s: float, gain: Floats, fourier: FourierVoter) -> None:
        self.sighting = sighting
        self._fourier = fourier
        self.time_s = self._still_since_s = self._fitted_s = time_s
        self.radius_px = sighting.found.radius_px
        self.contrast = sighting.contrast
        # Fingertips at the picture's edge look much like a fist, so they get the benefit of the doubt.
        doubted = sighting.is_clipped and Posture.OPEN in sighting.votes
        self.posture = Posture.OPEN if doubted else self._verdict()
        self._tone, self._gain = sighting.found.tone, gain
        self._velocity = np.zeros(2)
        self._rest = sighting.found.palm
        self._dissent_since_s: float | None = None
        self._proven = False

    @property
    def is_doubtful(self) -> bool:
        """Whether it has never been a clear open hand, or has not looked like one of the postures lately."""
        return not self._proven or self.time_s - self._fitted_s > DOUBT_S

    @property
    def still_s(self) -> float:
        return self.time_s - self._still_since_s

    def expected(self, time_s: float, gain: Floats) -> Guess:
        found = self.sighting.found
        x, y = (found.palm + self._velocity * min(time_s - self.time_s, 0.1)).tolist()
        return Guess((x, y), self.radius_px, found.direction, relit(self._tone, gain / self._gain))

    def continues_as(self, sighting: Sighting) -> bool:
        near = math.dist(sighting.found.palm, self.sighting.found.palm) < 4 * self.radius_px
        return near and 0.6 < sighting.found.radius_px / self.radius_px < 1.5

    def update(self, sighting: Sighting, time_s: float, gain: Floats) -> None:
        elapsed_s, found = time_s - self.time_s, sighting.found
        if elapsed_s > 0:
            self._velocity = 0.8 * np.subtract(found.palm, self.sighting.found.palm) / elapsed_s
            slow, quick = -math.expm1(-elapsed_s / RADIUS_S), -math.expm1(-elapsed_s / TONE_S)
            self.radius_px += slow * (found.radius_px - self.radius_px)
            self.contrast += slow * (sighting.contrast - self.contrast)
            self._tone = (1 - quick) * relit(self._tone, gain / self._gain) + quick * found.tone
        self.sighting, self.time_s, self._gain = sighting, time_s, gain
        if math.dist(found.palm, self._rest) > 0.25 * self.radius_px:
            self._rest, self._still_since_s = found.palm, time_s
        if sighting.error < NEW_ERROR:
            self._fitted_s = time_s
        self._proven = self._proven or clarity(sighting) == Clarity.OPEN_HAND
        self._decide()

    def _decide(self) -> None:
        """The majority closes the hand, but it takes all three to let go: a dropped card is worse."""
        if self.posture == Posture.CLOSED:
            dissent, wait_s = self.sighting.votes == {Posture.OPEN}, OPEN_S
        else:
            dissent, wait_s = self._can_see_fingers() and self._verdict() == Posture.CLOSED, CLOSE_S
        if not dissent:
            self._dissent_since_s = None
        elif self._dissent_since_s is None:
            self._dissent_since_s = self.time_s
        elif self.time_s - self._dissent_since_s >= wait_s:
            self.posture, self._dissent_since_s = self._verdict(), None

    def _can_see_fingers(self) -> bool:
        """Not when the picture's edge cuts them off, nor when motion blurs them away."""
        return not self.sighting.is_clipped and math.hypot(*self._velocity) < FAST * self.radius_px

    def _verdict(self) -> Posture:
        if len(self.sighting.votes) == 1 or not FOURIER:
            return self.sighting.vote
        return self._fourier.vote(descriptors(self.sighting.silhouette))

    def hand(self, factor: int) -> Hand:
        """As seen in a frame `factor` times the picture's size."""
        sighting, wrist = self.sighting, self.sighting.silhouette.wrist
        outline = sighting.outline[(sighting.outline - wrist.middle) @ wrist.direction > 0]
        points = np.vstack([sighting.silhouette.palm.centre, *wrist.ends, outline])
        points = (sighting.window.to_picture(points) + 0.5) * factor - 0.5
        palm, left, right = (_point(row) for row in points[:3])
        openness = (sighting.reach_radii - FIST_REACH_RADII) / (FLAT_REACH_RADII - FIST_REACH_RADII)
        return Hand(
            posture=self.posture,
            palm=palm,
            radius_px=self.radius_px * factor,
            direction=sighting.found.direction,
            wrist=(left, right),
            outline=points[3:],
            votes={name: match.posture for name, match in sighting.matches.items()},
            openness=min(max(openness, 0.0), 1.0),
            at_edge=sighting.inset_radii(FLAT_REACH_RADII) < 0 or sighting.inset_radii(0) < 1.1,
        )


def _point(row: Floats) -> Point:
    return float(row[0]), float(row[1])
