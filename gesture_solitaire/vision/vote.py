"""Open or closed: the vote of the three signatures and the network, over one look after another."""

from collections.abc import Set

from gesture_solitaire.vision.finder import CERTAIN
from gesture_solitaire.vision.hand import Posture, Stage
from gesture_solitaire.vision.sighting import Sighting

SHIPPED_VOTE, OWN_VOTE, NETWORK_VOTES = 1.0, 2.5, 5.0
"""The network casts up to this many votes.

When it is sure, it outvotes the three signatures, as it is then the more often right. When they match
templates that the player recorded, they outvote it.
"""
VOTES_PER_LOG_ODDS = 1.5
"""At odds of seven to one, the network is as often right as three signatures that agree."""
LEAST_SAY = 0.3
"""A look counts for less the more the finder doubts it, as the outline is then poor too.

The player's own templates keep their say, since it may be their unusual hand that it doubts.
"""
NEEDED = {Posture.CLOSED: 0.5, Posture.OPEN: 1.5}
"""The lead that a change takes. With signatures alone, a majority grabs and all three must let go."""
NEEDED_AT_EDGE = 2.4
"""To grab there. What is left of a hand that is leaving the picture looks rather like a fist."""
LASTING_S = {Posture.CLOSED: 0.03, Posture.OPEN: 0.06}
"""How long that lead must hold: two and three frames at 30 a second. A dropped card is the worse mistake."""


def lead_of_open(sighting: Sighting, without: Set[Stage]) -> float:
    """Fingers that the picture cuts off are short without being closed. Only the network can half tell."""
    lead, found = 0.0, sighting.found
    say = min(max(found.score / CERTAIN, LEAST_SAY), 1)
    if Stage.NETWORK not in without:
        votes = say * min(max(VOTES_PER_LOG_ODDS * found.open, -NETWORK_VOTES), NETWORK_VOTES)
        lead += votes / 2 if votes < 0 and sighting.loses_fingers else votes
    for name, match in sighting.matches.items():
        if name not in without and not (match.posture is Posture.CLOSED and sighting.loses_fingers):
            votes = OWN_VOTE if match.template.is_own else say * SHIPPED_VOTE
            lead += votes if match.posture is Posture.OPEN else -votes
    return lead


class Vote:
    def __init__(self, lead: float) -> None:
        self.posture = Posture.OPEN if lead > 0 else Posture.CLOSED
        self.is_marginal = True
        """Whether the next look could well start or finish a change."""
        self._outvoted_since_s: float | None = None

    def update(self, lead: float, is_at_edge: bool, time_s: float) -> None:
        other, against = (Posture.CLOSED, -lead) if self.posture is Posture.OPEN else (Posture.OPEN, lead)
        self.is_marginal = against > -2
        if against < (NEEDED_AT_EDGE if is_at_edge and other is Posture.CLOSED else NEEDED[other]):
            self._outvoted_since_s = None
        elif self._outvoted_since_s is None:
            self._outvoted_since_s = time_s
        elif time_s - self._outvoted_since_s >= LASTING_S[other]:
            self.posture, self._outvoted_since_s = other, None
