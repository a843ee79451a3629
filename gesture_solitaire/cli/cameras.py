"""`gesture-solitaire cameras`."""

import json
from dataclasses import asdict

import click

lazy from gesture_solitaire.capture.devices import list_cameras


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def command(as_json: bool) -> None:
    """List the cameras attached to this computer."""
    cameras = list_cameras()
    if as_json:
        click.echo(json.dumps([asdict(camera) for camera in cameras]))
        return
    for camera in cameras:
        click.echo(f"{camera.index:>2}  {camera.name}")
    advice = "Choose one with --source INDEX or --source NAME." if cameras else "No camera was found."
    click.echo(f"{advice} For a phone, use --source with its http or rtsp address.")
