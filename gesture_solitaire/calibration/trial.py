"""A tracker for each choice of templates, run side by side on frames that none of them learned from."""

from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from gesture_solitaire.calibration.grip import OwnGrip
from gesture_solitaire.calibration.profile import MOST_SHAPES, Profile
from gesture_solitaire.calibration.sample import LIKENESS_RADII, Taken, usual_reach
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.evaluation.score import SIGNATURES, Score
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.silhouette import Signatures

SHIPPED, BEFORE, BOTH, OWN, GRIP = "shipped", "before", "own and shipped", "own", "own grip"
GOOD_ENOUGH = 0.97
"""Templates that score this stay in use, since they know poses that the player did not show."""


class Entrant:
    """One choice of templates, its tracker and its scores."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.tracker = profile.tracker()
        self.scores = {posture: Score() for posture in Posture}
        self._margins: dict[Posture, list[float]] = {posture: [] for posture in Posture}
        self._matchers = {posture: self.tracker.matcher.only(posture) for posture in Posture}

    def see(self, frame: Frame, posture: Posture | None) -> None:
        """With no posture, the frame is tracked and not scored."""
        hand = self.tracker.update(frame.bgr, frame.time_s)
        if posture:
            self.scores[posture].add(posture, hand)
            sighting = self.tracker.sighting
            margin = self._margin(sighting.silhouette.signatures, posture) if sighting else 0.0
            self._margins[posture].append(margin)

    def accuracy(self, voter: str = "vote") -> float:
        """The two postures count equally, and a missed hand is wrong."""
        shares = (score.accuracy[voter] for score in self.scores.values())
        return fmean(share for share in shares if share is not None)

    @property
    def margin(self) -> float:
        """How much nearer the right posture's templates are: 1 for a perfect fit, 0 for a toss-up."""
        return fmean(fmean(margins) for margins in self._margins.values() if margins)

    def _margin(self, signatures: Signatures, posture: Posture) -> float:
        errors = {
            each: np.array([match.error + 1e-6 for match in matcher.match(signatures).values()])
            for each, matcher in self._matchers.items()
        }
        return float(np.mean(1 - 2 * errors[posture] / sum(errors.values())))


@dataclass(frozen=True)
class Mark:
    """How one choice of templates did."""

    accuracy: dict[str, float]
    """Of each signature, and of the "vote" that the game acts on."""
    margin: float


@dataclass(frozen=True)
class Outcome:
    profile: Profile
    winner: str
    marks: dict[str, Mark]
    frames: int
    needs_resting: bool = False
    """A second shape was asked for, and none could be told from the first."""

    @property
    def summary(self) -> str:
        if self.needs_resting:
            return "Your hand's two shapes were too alike, so you will pick up cards by resting on them."
        if not self.marks:
            return "Your reach and your hand's steadiness are measured."
        if self.winner == GRIP:
            return "Your own two shapes will stand for an open hand and a fist."
        if self.winner == SHIPPED:
            return "The shipped templates read your hand as well as any, so they stay in use."
        if self.winner == BEFORE:
            return "Your earlier templates did as well as the new ones, so they stay in use."
        if self.winner == OWN:
            return "Your own templates did best alone, so they replace the shipped ones."
        return "Your own templates join the shipped ones."


class Trial:
    def __init__(self, base: Profile, taken: Taken, grip: OwnGrip | None = None) -> None:
        """`base` is the profile being added to."""
        self._is_slight = (
            usual_reach(taken[Posture.OPEN]) - usual_reach(taken[Posture.CLOSED]) < LIKENESS_RADII
        )
        """The templates may tell such shapes apart here, but not in every part of the picture."""
        luma, red, blue = np.median([each.tone for each in taken[Posture.OPEN]], axis=0).round(1).tolist()
        base = replace(base, skin_tone=(luma, red, blue))
        new = (sample.shape(posture) for posture, samples in taken.items() for sample in samples)
        grown = replace(base, shapes=(*base.shapes, *new)[-MOST_SHAPES:], grip=None)
        profiles = {SHIPPED: replace(grown, uses_own=False, uses_shipped=True)}
        profiles |= {BEFORE: base} if base.uses_own or base.grip else {}
        profiles |= {name: replace(grown, uses_own=True, uses_shipped=name == BOTH) for name in (BOTH, OWN)}
        profiles |= {GRIP: replace(profiles[SHIPPED], grip=grip)} if grip else {}
        self.entrants = {name: Entrant(profile) for name, profile in profiles.items()}

    def restart(self) -> None:
        """Before frames that do not follow on from the last."""
        for entrant in self.entrants.values():
            entrant.tracker = entrant.profile.tracker()

    def see(self, frame: Frame, posture: Posture | None) -> None:
        for entrant in self.entrants.values():
            entrant.see(frame, posture)

    def frames(self, posture: Posture) -> int:
        return self.entrants[SHIPPED].scores[posture].confusion.total()

    def outcome(self) -> Outcome:
        """The best vote wins. A tie keeps the shipped templates, which know poses that were not shown."""
        marks = {
            name: Mark({voter: each.accuracy(voter) for voter in (*SIGNATURES, "vote")}, each.margin)
            for name, each in self.entrants.items()
        }
        votes = {name: mark.accuracy["vote"] for name, mark in marks.items()}
        winner = max(
            (name for name in marks if name != GRIP),
            key=lambda name: (votes[name], name != OWN, marks[name].margin),
        )
        if votes[winner] < min(GOOD_ENOUGH, votes.get(GRIP, 0)) or (GRIP in marks and self._is_slight):
            winner = GRIP
        return Outcome(self.entrants[winner].profile, winner, marks, sum(map(self.frames, Posture)))
