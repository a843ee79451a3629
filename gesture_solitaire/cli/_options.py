"""Options that several commands share."""

from pathlib import Path

import click

from gesture_solitaire.klondike.deals import FIRST_DEAL, LAST_DEAL
from gesture_solitaire.pointer import CameraView, Trigger
lazy from gesture_solitaire.calibration.profile import Profile
lazy from gesture_solitaire.calibration.profiles import Profiles
lazy from gesture_solitaire.saved.store import Store

DEAL_NUMBER = click.IntRange(FIRST_DEAL, LAST_DEAL)

deal = click.option("--deal", type=DEAL_NUMBER, metavar="N", help="Play this numbered deal.")
draw = click.option("--draw", type=click.Choice([1, 3]), help="How many cards a turn of the stock draws.")
source = click.option(
    "--source", metavar="INDEX|NAME|URL", help="The camera.  [default: the one chosen in the game]"
)
record = click.option(
    "--record",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Record the camera and the game, for `replay`. FILE ends in .mp4, .mkv, .avi or .mov.",
)
force = click.option("--force", is_flag=True, help="Replace the file to be written if it exists.")
profile = click.option("--profile", metavar="NAME", help="Track with this calibration profile.")
view = click.option(
    "--view",
    type=click.Choice(CameraView, case_sensitive=False),
    help="Whether the camera looks down at the desk or faces you.  [default: worked out from the picture]",
)
trigger = click.option(
    "--trigger",
    type=click.Choice(Trigger, case_sensitive=False),
    help="What picks a card up: a fist, resting on it, a key while the hand points, or one key alone.",
)


def load_profile(name: str | None) -> Profile | None:
    """The player's saved game and settings are not opened."""
    if name is None:
        return None
    profiles = Profiles(Store(None))
    profile = profiles.named(name)
    for problem in profiles.problems:
        click.echo(problem, err=True)
    return profile
