"""`gesture-solitaire demo`."""

import json
import math
from pathlib import Path

import click

from gesture_solitaire.cli import _options
from gesture_solitaire.errors import UserError
from gesture_solitaire.pointer import CameraView, Trigger
lazy from gesture_solitaire.app.demo import Demo
lazy from gesture_solitaire.app.loop import Loop
lazy from gesture_solitaire.app.session import Session
lazy from gesture_solitaire.capture.recorder import check_destination
lazy from gesture_solitaire.screens.demo import watch
lazy from gesture_solitaire.simulation.arm import Body
lazy from gesture_solitaire.ui.sound import Sounds
lazy from gesture_solitaire.ui.window import NoScreenError, Window


@click.command("demo", short_help="Watch a drawn hand win a game.")
@_options.deal
@_options.draw
@click.option(
    "--view",
    type=click.Choice(CameraView, case_sensitive=False),
    default=CameraView.DOWN,
    help="Show a hand from above, or a person who faces the camera.",
)
@_options.trigger
@click.option(
    "--tremor",
    type=click.FloatRange(0, 40),
    default=0,
    metavar="MM",
    help="Make the hand shake by up to this much, at 4 to 8 Hz.",
)
@click.option("--headless", is_flag=True, help="Open no window, and play as fast as possible.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as a line of JSON.")
@_options.record
@_options.force
def command(
    deal: int | None,
    draw: int | None,
    view: CameraView,
    trigger: Trigger | None,
    tremor: float,
    headless: bool,
    as_json: bool,
    record: Path | None,
    force: bool,
) -> None:
    """A drawn hand wins a game, through the same tracking as a real one.

    It needs no camera, and leaves your game and statistics alone. It plays any deal that the solver wins.
    """
    if math.isnan(tremor):
        raise click.BadParameter("it is not a number.", param_hint="--tremor")
    if record:
        check_destination(record, force)
    demo = Demo(deal, draw, Body(view, tremor_mm=tremor), trigger or Trigger.FIST)
    watched = None if headless else _watch(demo, record, force)
    session = watched or demo.run_headless(record, force)
    game = session.table.game
    outcome = f"{'won in' if game.is_won else 'stopped after'} {len(game.moves)} moves"
    sentence = f"Deal {game.deal}, draw {game.rules.draw}: {outcome}, over {session.frame_count} frames."
    click.echo(json.dumps(session.summary()) if as_json else sentence)
    if session.recorder and session.recorder.problem:
        raise UserError(session.recorder.problem)
    if not (watched or game.is_won):
        raise UserError(f"The drawn hand slipped too often to finish deal {game.deal}.")


def _watch(demo: Demo, record: Path | None, force: bool) -> Session | None:
    try:
        with Window() as window:
            return watch(demo, Loop(window), Sounds(), record=record, force=force)
    except NoScreenError as error:
        click.echo(f"{error} The demo runs without one.", err=True)
        return None
