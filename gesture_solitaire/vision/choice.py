"""Which tracks are kept, and which of them has the pointer."""

import math
from collections.abc import Sequence

from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.track import Track

MOST_TRACKS = 3
"""The player's two hands, and someone else's."""
KEPT_S = 0.5
"""How long the chosen track outlives its hand. The game keeps hold of the cards for as long."""
CLEARLY = 3.0
"""A difference in the finder's log odds that is more than one hand shows from frame to frame."""
TAKEOVER_RADII = {Posture.OPEN: 0.7, Posture.CLOSED: 2.0}
"""How much more active another hand must be: more than a fidget, and a closed one is more likely at rest."""


def pruned(tracks: Sequence[Track], chosen: Track | None) -> list[Track]:
    kept: list[Track] = []
    # Of two tracks on one hand, the chosen one stays unless the finder much prefers the other.
    for track in sorted(tracks, key=lambda each: -each.place.score - CLEARLY * (each is chosen)):
        if track is chosen:
            is_wanted = track.time_s - track.confident_s < KEPT_S
        else:
            is_outdone = not _was_sure(track) and any(each.is_sure for each in kept)
            is_wanted = track.is_hand and not (track.is_lost or is_outdone) and len(kept) < MOST_TRACKS
        if is_wanted and all(other.is_lost or not track.place.overlaps(other.place) for other in kept):
            kept.append(track)
    return kept


def choose(tracks: Sequence[Track], chosen: Track | None, is_busy: bool) -> Track | None:
    """The hand that last moved or gestured, but never another in mid-drag."""
    others = [track for track in tracks if track is not chosen]
    rival = max(
        others, key=lambda each: (each.is_sure, each.activity + each.place.score / CLEARLY), default=None
    )
    if chosen is None or chosen not in tracks:
        return rival
    return rival if rival and _takes_over(rival, chosen, is_busy) else chosen


def _was_sure(track: Track) -> bool:
    return track.time_s - track.sure_s < KEPT_S


def _takes_over(rival: Track, chosen: Track, is_busy: bool) -> bool:
    lead = math.inf if chosen.is_lost else rival.place.score - chosen.place.score
    # One that turns up just as the chosen one fades is that same hand, after a jump.
    if rival.born_s > chosen.sure_s and (lead > CLEARLY or not chosen.is_hand):
        return True
    if is_busy or chosen.is_dragging or (_was_sure(chosen) and not _was_sure(rival)):
        return False
    if not chosen.is_hand or (lead > CLEARLY and not _was_sure(chosen) and chosen.activity < 1):
        return True
    needed = TAKEOVER_RADII[Posture.CLOSED if chosen.is_holding else rival.vote.posture]
    return rival.activity > chosen.activity + needed
