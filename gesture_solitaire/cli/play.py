"""`gesture-solitaire play`."""

import click

from gesture_solitaire.klondike.deals import FIRST_DEAL, LAST_DEAL


@click.command("play")
@click.option(
    "--deal", type=click.IntRange(FIRST_DEAL, LAST_DEAL), metavar="N", help="Play this numbered deal."
)
@click.option("--draw", type=click.Choice([1, 3]), help="How many cards a turn of the stock draws.")
def command(deal: int | None, draw: int | None) -> None:
    """Play, carrying on with the saved game if there is one."""
    from gesture_solitaire.app.play import open_app
    from gesture_solitaire.table.inputs import CameraFound
    from gesture_solitaire.ui.hand_status import HandStatus

    with open_app(deal, draw) as app:
        app.loop.post(
            CameraFound(False), HandStatus(message="No camera found. Play with the mouse or the keys.")
        )
        app.run({})
