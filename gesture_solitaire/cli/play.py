"""`gesture-solitaire play`."""

from pathlib import Path

import click

from gesture_solitaire.cli import _options, demo
from gesture_solitaire.errors import UserError
from gesture_solitaire.pointer import CameraView, Trigger
lazy from gesture_solitaire.capture.camera import parse_source
lazy from gesture_solitaire.capture.recorder import check_destination
lazy from gesture_solitaire.screens.kiosk import exhibit
lazy from gesture_solitaire.screens.play import open_game
lazy from gesture_solitaire.ui.window import NoScreenError


@click.command("play")
@_options.source
@_options.deal
@_options.draw
@_options.profile
@_options.view
@_options.trigger
@_options.record
@_options.force
@click.option("--kiosk", is_flag=True, help="Run as an exhibit for visitors, until Ctrl+Q.")
def command(
    source: str | None,
    deal: int | None,
    draw: int | None,
    profile: str | None,
    view: CameraView | None,
    trigger: Trigger | None,
    record: Path | None,
    force: bool,
    kiosk: bool,
) -> None:
    """Play, carrying on with the saved game if there is one.

    --trigger is remembered, and so is --view for the camera in use.
    """
    wanted = None if source is None else parse_source(source)
    if kiosk:
        if deal or record:
            raise click.UsageError(
                "A kiosk deals for itself and records nobody: leave out --deal and --record."
            )
        exhibit(wanted, draw, _options.load_profile(profile), view, trigger)
        return
    if record:
        check_destination(record, force)
    try:
        with open_game(deal, draw, _options.load_profile(profile), record, force, trigger) as play:
            play.start_camera(wanted, view)
            play.run()
    except NoScreenError as error:
        click.echo(f"{error} The demo runs without one instead.", err=True)
        options = {"deal": deal, "draw": draw, "record": record, "force": force, "trigger": trigger}
        click.get_current_context().invoke(
            demo.command, view=view or CameraView.DOWN, headless=True, as_json=False, **options
        )
        return
    recorder = play.session.recorder
    if recorder and not recorder.problem:
        click.echo(f"Recorded to {click.format_filename(recorder.path)}.")
    if failures := [each for each in (play.app.store.failure, recorder and recorder.problem) if each]:
        raise UserError(" ".join(failures))
