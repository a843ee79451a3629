"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from gesture_solitaire.klondike.deals import FIRST_DEAL, LAST_DEAL

if TYPE_CHECKING:
    from gesture_solitaire.calibration.profile import Profile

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


def load_profile(name: str | None) -> Profile | None:
    """It only reads: the player's saved game and settings are not opened."""
    from gesture_solitaire.calibration.profiles import Profiles
    from gesture_solitaire.saved.store import Store

    return None if name is None else Profiles(Store(None)).named(name)
