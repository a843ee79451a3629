"""Looking for a hand that is not being followed yet."""

import cv2

from gesture_solitaire.images import Image
from gesture_solitaire.vision.background import Background
from gesture_solitaire.vision.overview import Guess, Overview, arms
from gesture_solitaire.vision.plausibility import is_new_hand
from gesture_solitaire.vision.posture import Classifier
from gesture_solitaire.vision.sighting import Sighting, look


def search(
    picture: Image, overview: Overview, background: Background, classifier: Classifier, lead: Guess | None
) -> Sighting | None:
    """The hand on the largest arm that has one."""

    def look_twice(guess: Guess) -> Sighting | None:
        # The first look corrects the scale and the skin tone, which the overview only guesses.
        first = look(picture, background, guess, classifier)
        return first and look(picture, background, first.found, classifier)

    if (
        lead
        and background.guessed is not None
        and (sighting := look_twice(lead))
        and is_new_hand(sighting, 0)
    ):
        return sighting
    for arm in arms(overview):
        sightings = [
            sighting
            for guess in arm.guesses()
            if (sighting := look_twice(guess))
            and is_new_hand(sighting, arm.gap_px / overview.window.scale / sighting.found.radius_px)
        ]
        if sightings:
            return min(sightings, key=_awkwardness)
    return None


def _awkwardness(sighting: Sighting) -> float:
    """Seen from the wrong end, an arm fits badly or leaves its forearm on the hand, running off the edge."""
    hand = sighting.silhouette.hand
    on_edge = cv2.countNonZero(hand) - cv2.countNonZero(hand[1:-1, 1:-1])
    return sighting.error + 0.05 * on_edge / sighting.silhouette.palm.radius_px
