"""The posture that the game acts on, from the votes of one look after another."""

from gesture_solitaire.vision.fourier_vote import FourierVoter, descriptors
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.plausibility import Clarity, clarity
from gesture_solitaire.vision.posture import Classifier, Signatures
from gesture_solitaire.vision.sighting import Sighting

HOLD_S = {Posture.CLOSED: 0.03, Posture.OPEN: 0.06}
"""How long the vote for a new posture must hold: two and three frames at 30 a second."""


class Grip:
    def __init__(self, sighting: Sighting, fourier: FourierVoter) -> None:
        self._fourier = fourier
        # Fingers whose palm is still outside the picture look much like a fist.
        only_fingers = sighting.inset_radii(0) < 0.4 and sighting.reach_radii > 1.8
        self.posture = Posture.OPEN if only_fingers else self._verdict(sighting)
        self._was_open = False
        self._when_open: Signatures | None = None
        self._personal: Classifier | None = None
        self._dissent_since_s: float | None = None

    @property
    def is_changing(self) -> bool:
        return self._dissent_since_s is not None

    def classifier(self, usual: Classifier) -> Classifier:
        """A fist is also compared with this very hand as it was when open, so that short fingers let go."""
        if self.posture == Posture.OPEN or self._when_open is None:
            return usual
        self._personal = self._personal or usual.with_example(Posture.OPEN, self._when_open)
        return self._personal

    def remember(self, sighting: Sighting) -> None:
        """Keep a look at a hand that is holding its shape, if it is clearly open."""
        if self.posture == Posture.OPEN and clarity(sighting) == Clarity.OPEN_HAND:
            self._when_open, self._personal = sighting.silhouette.signatures, None

    def is_contested(self, sighting: Sighting) -> bool:
        """Whether the next look could well start a change, however little the hand moves."""
        return sighting.vote != self.posture or (self.posture == Posture.CLOSED and len(sighting.votes) > 1)

    def update(self, sighting: Sighting, time_s: float, is_blurred: bool) -> None:
        wanted = self._wanted(sighting, is_blurred)
        if wanted is None:
            return
        if wanted == self.posture:
            self._dissent_since_s = None
        elif self._dissent_since_s is None:
            self._dissent_since_s = time_s
        elif time_s - self._dissent_since_s >= HOLD_S[wanted]:
            self.posture, self._dissent_since_s = wanted, None
        if self.posture == Posture.OPEN and not self._was_open:
            self._was_open = clarity(sighting) == Clarity.OPEN_HAND

    def _wanted(self, sighting: Sighting, is_blurred: bool) -> Posture | None:
        """None where this look is neither for a change nor against it."""
        if self.posture == Posture.OPEN:
            # Fingers that are cut off by the edge, or blurred away, have not closed.
            return Posture.OPEN if sighting.is_clipped or is_blurred else self._verdict(sighting)
        if not self._was_open:  # so it holds nothing
            return self._verdict(sighting)
        # It takes all three to let go: a dropped card is the worse mistake.
        return None if sighting.vote == Posture.OPEN and len(sighting.votes) > 1 else sighting.vote

    def _verdict(self, sighting: Sighting) -> Posture:
        # Fourier descriptors take long fists for open hands, so they may only overrule a split "open".
        if sighting.vote == Posture.OPEN and len(sighting.votes) > 1:
            return self._fourier.vote(descriptors(sighting.silhouette)) or Posture.OPEN
        return sighting.vote
