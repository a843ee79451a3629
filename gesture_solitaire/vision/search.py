"""Looking for a hand that is not being followed yet."""

from gesture_solitaire.images import Image
from gesture_solitaire.vision.background import Background
from gesture_solitaire.vision.overview import Guess, Overview, arms
from gesture_solitaire.vision.plausibility import is_ghost, is_new_hand
from gesture_solitaire.vision.posture import Classifier
from gesture_solitaire.vision.sighting import Sighting, look


def search(
    picture: Image, overview: Overview, background: Background, classifier: Classifier, lead: Guess | None
) -> Sighting | None:
    """The hand on the largest arm that has one. Marks left by things that have gone are wiped on the way."""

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
        if is_ghost(overview, arm.region):
            background.replace(picture, arm.region)
            continue
        sightings = [
            sighting
            for guess in arm.guesses()
            if (sighting := look_twice(guess))
            and is_new_hand(sighting, arm.gap_px / overview.window.scale / sighting.found.radius_px)
        ]
        if sightings:
            return min(sightings, key=lambda sighting: sighting.error)
    return None
