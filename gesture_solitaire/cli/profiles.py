"""`gesture-solitaire profiles`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from gesture_solitaire.cli import _options
from gesture_solitaire.errors import UserError
lazy from gesture_solitaire.calibration.profiles import Profiles
lazy from gesture_solitaire.images import encode_png
lazy from gesture_solitaire.saved.store import Store
lazy from gesture_solitaire.storage import check_writable, player_folder
lazy from gesture_solitaire.vision.hand import Posture

json_option = click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List, choose, rename, export and delete calibration profiles.

    `gesture-solitaire calibrate --profile NAME` makes one, or adds to it.
    """
    if context.invoked_subcommand is None:
        context.invoke(list_profiles, as_json=as_json)


@command.command("list")
@json_option
def list_profiles(as_json: bool) -> None:
    """List the profiles, with a star by the one in use."""
    with open_profiles() as profiles:
        rows = [
            {
                "name": profile.name,
                "chosen": profile is profiles.chosen,
                "templates": len(profile.shapes),
                "uses": profile.uses,
                "reach": profile.reach is not None,
                "file": str(profiles.path_of(profile.name)),
            }
            for profile in profiles
        ]
        for problem in profiles.problems:
            click.echo(problem, err=True)
    if as_json:
        click.echo(json.dumps(rows))
        return
    for row in rows:
        name = "".join(letter if letter.isprintable() else " " for letter in str(row["name"]))
        details = (
            f"{row['templates']} templates; uses {row['uses']}; {'own' if row['reach'] else 'usual'} reach"
        )
        click.echo(f"{'*' if row['chosen'] else ' '} {name}  ({details})")
    if not rows:
        click.echo("There are no profiles. Make one with `gesture-solitaire calibrate`.")


@command.command()
@click.argument("name", required=False)
@click.option("--none", is_flag=True, help="Play with the shipped templates and the usual reach.")
def choose(name: str | None, none: bool) -> None:
    """Play with the profile NAME from now on."""
    if none == (name is not None):
        raise click.UsageError("Give either a profile's name or --none.")
    with open_profiles() as profiles:
        profiles.choose(name)
    click.echo("No profile is in use." if none else f'"{name}" is in use.')


@command.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Call the profile NAME by NEW_NAME."""
    with open_profiles() as profiles:
        profiles.rename(name, new_name)
    click.echo(f'"{name}" is now "{new_name}".')


@command.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete the profile NAME."""
    with open_profiles() as profiles:
        profiles.delete(name)
    click.echo(f'"{name}" is deleted.')


@command.command()
@click.argument("name")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@_options.force
def export(name: str, folder: Path, force: bool) -> None:
    """Write the templates that NAME recorded to FOLDER, as open-01.png, closed-01.png and so on."""
    profile = _options.load_profile(name)
    assert profile
    masks = {
        folder / f"{posture}-{number:02}.png": shape.mask
        for posture in Posture
        for number, shape in enumerate((each for each in profile.shapes if each.posture is posture), 1)
    }
    if not masks:
        raise UserError(
            f'"{profile.name}" has no templates of its own. `gesture-solitaire calibrate` records some.'
        )
    folder.mkdir(parents=True, exist_ok=True)
    for path in masks:  # all checked before any is written
        check_writable(path, force)
    for path, mask in masks.items():
        path.write_bytes(encode_png(mask))
    click.echo(f"Wrote {len(masks)} templates to {click.format_filename(folder)}.")


@contextmanager
def open_profiles() -> Iterator[Profiles]:
    """Raises UserError at the end if the choice of profile could not be saved."""
    with Store(player_folder(), resume=False) as store:
        for problem in store.take_problems():
            click.echo(problem, err=True)
        yield Profiles(store)
    if store.failure:
        raise UserError(store.failure)
