"""What is remembered of the hand between frames."""

import math

from gesture_solitaire.images import Floats, Image, Point
from gesture_solitaire.vision.colour import relit
from gesture_solitaire.vision.fourier_vote import FourierVoter
from gesture_solitaire.vision.glide import Glide, skin_filter
from gesture_solitaire.vision.grip import Grip
from gesture_solitaire.vision.hand import Hand
from gesture_solitaire.vision.overview import Guess
from gesture_solitaire.vision.plausibility import NEW_ERROR, Clarity, clarity, is_beyond_doubt, is_same_size
from gesture_solitaire.vision.sighting import Sighting
from gesture_solitaire.vision.sketch import Sketch

RADIUS_S, TONE_S, FILTER_S = 0.3, 0.1, 0.2
"""How quickly each follows what is seen."""
THING_S = 6.0
"""A doubtful hand that lies still for this long is a thing on the table."""
DOUBT_S = 0.5
FAST_RADII_S = 10.0
"""Nobody grabs or lets go at this speed."""
SAME_SHAPE = 0.35
"""The area, in square palm radii, that may change in a hand at rest. Closing changes about 3."""
RESHAPING_RADII = 0.15


class Track:
    """Places and lengths are in the picture's pixels."""

    def __init__(self, sighting: Sighting, time_s: float, gain: Floats, fourier: FourierVoter) -> None:
        self.sighting = sighting
        self.palm = self._rest = sighting.found.palm
        self.radius_px = sighting.found.radius_px
        self.contrast = sighting.contrast
        self.time_s = self._looked_s = self._still_since_s = self._fitted_s = time_s
        self.is_proven = False
        self.grip = Grip(sighting, fourier)
        self._tone, self._gain = sighting.found.tone, gain
        self._velocity = (0.0, 0.0)
        self._last_speed = 0.0
        self._least_change = 0.0
        """Lately, between a look and a glide: what noise and clutter alone account for."""
        self._skin_filter, self._filtered_s = skin_filter(sighting), time_s
        self.was_missed = False
        self._glide: Glide | None = None
        self._sketch = Sketch(sighting)

    @property
    def is_doubtful(self) -> bool:
        """Whether it has never been a clear open hand, or has not looked like either posture lately."""
        return not self.is_proven or self._looked_s - self._fitted_s > DOUBT_S

    @property
    def is_settled(self) -> bool:
        """Whether the last look found a good shape that is not changing."""
        return self._glide is not None

    @property
    def is_a_thing(self) -> bool:
        is_still = self.time_s - self._still_since_s > THING_S
        return is_still and self.is_doubtful and clarity(self.sighting) < Clarity.OPEN_HAND

    def yields_to(self, rival: Sighting) -> bool:
        """Whether that is plainly a better hand, or the hand of which this is only a finger."""
        radius_px = rival.found.radius_px
        if radius_px > 2 * self.radius_px and math.dist(rival.found.palm, self.palm) < 3.5 * radius_px:
            return clarity(rival) > Clarity.VAGUE
        return self.is_doubtful and clarity(rival) > clarity(self.sighting)

    def expected(self, time_s: float, gain: Floats) -> Guess:
        tone = relit(self._tone, gain / self._gain)
        return Guess(self._expected_palm(time_s), self.radius_px, self.sighting.found.direction, tone)

    def continues_as(self, sighting: Sighting) -> bool:
        is_near = math.dist(sighting.found.palm, self.palm) < 4 * self.radius_px
        return is_near and is_same_size(sighting, self.radius_px)

    def glide(self, frame: Image, factor: int, time_s: float) -> Point | None:
        """Where the palm is now, unless the hand needs a close look."""
        if self._glide is None:
            return None
        palm, changed = self._glide.find(frame, factor, self._expected_palm(time_s))
        # Blur and turning change a moving hand's picture too.
        allowed = (SAME_SHAPE + self._least_change) * (1 + min(1.5 * self._haste(), 2))
        self._least_change = min(changed, self._least_change + 0.03, 0.5)
        return palm if changed < allowed else None

    def move(self, palm: Point, time_s: float) -> None:
        if time_s > self.time_s:
            self._last_speed = math.hypot(*self._velocity)
            rate = 0.9 / (time_s - self.time_s)
            self._velocity = ((palm[0] - self.palm[0]) * rate, (palm[1] - self.palm[1]) * rate)
        self.palm, self.time_s = palm, time_s
        if math.dist(palm, self._rest) > 0.25 * self.radius_px:
            self._rest, self._still_since_s = palm, time_s

    def update(self, sighting: Sighting, time_s: float, gain: Floats, glided: Point | None) -> None:
        found = sighting.found
        x, y = found.palm
        if glided and math.dist(glided, found.palm) < 0.3 * self.radius_px:
            # Optical flow is the steadier of the two, and the palm's circle keeps it from drifting.
            x, y = 0.75 * glided[0] + 0.25 * x, 0.75 * glided[1] + 0.25 * y
        self.move((x, y), time_s)
        slow, quick = (-math.expm1((self._looked_s - time_s) / span_s) for span_s in (RADIUS_S, TONE_S))
        self.radius_px += min(slow, 0.3) * (found.radius_px - self.radius_px)
        self.contrast += slow * (sighting.contrast - self.contrast)
        self._tone = (1 - quick) * relit(self._tone, gain / self._gain) + quick * found.tone
        is_reshaping = (
            self._haste() < 1 and abs(sighting.reach_radii - self.sighting.reach_radii) > RESHAPING_RADII
        )
        self.sighting, self._looked_s, self._gain = sighting, time_s, gain
        if sighting.error < NEW_ERROR:
            self._fitted_s = time_s
        self.is_proven = self.is_proven or is_beyond_doubt(sighting)
        self.grip.update(sighting, time_s, is_blurred=self._haste() > 1)
        if glided:
            self.grip.remember(sighting)
        is_torn = self.grip.is_changing or self.grip.is_contested(sighting)
        is_settled = not (is_reshaping or is_torn) and sighting.error < NEW_ERROR
        if is_settled and time_s - self._filtered_s > FILTER_S:
            self._skin_filter, self._filtered_s = skin_filter(sighting), time_s
        self._glide = Glide(sighting, self.palm, self._skin_filter) if is_settled else None
        self.was_missed = False
        self._sketch = Sketch(sighting)

    def miss(self) -> None:
        self._glide, self.was_missed = None, True

    def hand(self, factor: int) -> Hand:
        """As seen in a frame `factor` times the picture's size."""
        return self._sketch.hand(self.grip.posture, self.palm, self.radius_px, factor)

    def _haste(self) -> float:
        # The palm's centre jumps as the hand closes, so one quick step is not yet haste.
        return min(math.hypot(*self._velocity), self._last_speed) / (FAST_RADII_S * self.radius_px)

    def _expected_palm(self, time_s: float) -> Point:
        ahead_s = min(time_s - self.time_s, 0.1)
        return self.palm[0] + self._velocity[0] * ahead_s, self.palm[1] + self._velocity[1] * ahead_s
