"""Telling a hand from a mug, a sleeve, a shadow or a bare forearm."""

from enum import IntEnum

from gesture_solitaire.vision import cues
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.vision.sighting import Sighting

# Being taken for a hand is harder than staying one. Errors are in palm radii: 97% of real hands
# are within 0.19 of a template, and 99% within 0.23.
SNUG_ERROR, FAINT_ERROR, CLEAR_ERROR, NEW_ERROR, KEPT_ERROR = 0.12, 0.17, 0.22, 0.3, 0.6
NEW_EDGE_SHARE, KEPT_EDGE_SHARE, TRUSTED_EDGE_SHARE = 0.6, 0.3, 0.12
LEAST_RADIUS_PX = 5.0


class Clarity(IntEnum):
    """How surely a shape is a hand. Little else looks like an open one."""

    VAGUE = 0
    NEAT = 1
    OPEN_HAND = 2


def clarity(sighting: Sighting) -> Clarity:
    if sighting.error > CLEAR_ERROR or sighting.is_clipped:
        return Clarity.VAGUE
    return Clarity.OPEN_HAND if sighting.votes == {Posture.OPEN} else Clarity.NEAT


def is_new_hand(sighting: Sighting, gap_radii: float) -> bool:
    """`gap_radii` is how far short of the picture's edge its arm ends."""
    if sighting.error > NEW_ERROR or sighting.found.radius_px < LEAST_RADIUS_PX or cues.is_sliver(sighting):
        return False
    if not cues.is_solid(sighting, NEW_EDGE_SHARE) or cues.is_shadow(sighting):
        return False
    is_flawless = clarity(sighting) == Clarity.OPEN_HAND and sighting.error < FAINT_ERROR and gap_radii < 1
    if cues.is_faint(sighting) and not is_flawless:
        return False
    if sighting.silhouette.has_spread_fingers():
        return True
    if sighting.loses_fingers and (sighting.votes != {Posture.OPEN} or sighting.error > SNUG_ERROR):
        return False  # an arm that crosses the picture, or one seen from the wrong end
    is_attached = gap_radii < (4 if sighting.vote == Posture.OPEN else 0.5)
    return is_attached and cues.is_warm(sighting) and cues.has_wrist(sighting) is not False


def is_still_a_hand(sighting: Sighting, is_proven: bool) -> bool:
    """What came in at the edge like a hand must show a wrist as it comes farther."""
    # Over clutter, the table's own edges can outdo most of a good hand's outline.
    is_trusted = is_proven and is_good(sighting)
    return (
        sighting.error < KEPT_ERROR
        and (is_proven or cues.has_wrist(sighting) is not False or sighting.silhouette.has_spread_fingers())
        and not cues.is_sliver(sighting)
        and cues.is_solid(sighting, TRUSTED_EDGE_SHARE if is_trusted else KEPT_EDGE_SHARE)
    )


def is_good(sighting: Sighting) -> bool:
    return sighting.error < FAINT_ERROR and sighting.contrast > 2 * cues.FAINT and not sighting.is_clipped


def is_beyond_doubt(sighting: Sighting) -> bool:
    """A fingertip at the picture's edge is a clear flat hand too, until its wrist fails to come."""
    is_clear = clarity(sighting) == Clarity.OPEN_HAND
    return is_clear and (cues.has_wrist(sighting) or sighting.silhouette.has_spread_fingers())


def is_same_size(sighting: Sighting, radius_px: float) -> bool:
    return 0.6 < sighting.found.radius_px / radius_px < 1.5
