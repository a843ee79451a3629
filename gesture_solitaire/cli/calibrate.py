"""`gesture-solitaire calibrate`."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

import click
lazy import cv2

from gesture_solitaire.cli import _options
from gesture_solitaire.cli.profiles import open_profiles
from gesture_solitaire.pointer import CameraView, Trigger
lazy from gesture_solitaire.app.app import open_app
lazy from gesture_solitaire.calibration.profile import Profile
lazy from gesture_solitaire.calibration.profiles import Profiles, tidy
lazy from gesture_solitaire.calibration.trial import Outcome
lazy from gesture_solitaire.calibration.videos import calibrate_from
lazy from gesture_solitaire.capture.camera import parse_source
lazy from gesture_solitaire.capture.devices import list_cameras
lazy from gesture_solitaire.capture.files import open_footage
lazy from gesture_solitaire.capture.frame import Frame
lazy from gesture_solitaire.capture.source import Source
lazy from gesture_solitaire.capture.stream import Stream
lazy from gesture_solitaire.progress import progress
lazy from gesture_solitaire.screens.calibration import guide_player
lazy from gesture_solitaire.screens.camera import CALIBRATING, PLAY, choose_camera
lazy from gesture_solitaire.ui.window import Window
lazy from gesture_solitaire.vision.hand import Posture

VIDEO = click.Path(path_type=Path)


@click.command("calibrate")
@click.option(
    "--profile", "name", metavar="NAME", help="The profile to make or add to.  [default: the one in use]"
)
@_options.source
@_options.view
@_options.trigger
@click.option("--open", "opened", type=VIDEO, metavar="VIDEO", help="Learn the open hand from this video.")
@click.option("--closed", type=VIDEO, metavar="VIDEO", help="Learn the fist from this video.")
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
def command(
    name: str | None,
    source: str | None,
    view: CameraView | None,
    trigger: Trigger | None,
    opened: Path | None,
    closed: Path | None,
    as_json: bool,
) -> None:
    """Teach the game your hand and your reach, in about 30 seconds.

    With --open and --closed, it learns the hand from two videos and opens no window.
    """
    if (opened is None) != (closed is None):
        raise click.UsageError("--open and --closed go together.")
    if opened and source:
        raise click.UsageError("Give either videos or --source, not both.")

    with open_profiles() as profiles:
        for problem in profiles.problems:
            click.echo(problem, err=True)
        if trigger:
            profiles.store.save_settings(replace(profiles.store.settings, trigger=trigger))
        if name is None:
            base = profiles.chosen or Profile(profiles.free_name)
        else:
            base = profiles.find(name) or Profile(tidy(name))
        if opened and closed:
            outcome: Outcome | None = _from_videos(opened, closed, profiles, base)
        else:
            outcome = _in_window(source, view, profiles, base)
    if outcome is None:
        click.echo("Cancelled. No profile was changed.", err=True)
        raise click.exceptions.Exit(1)
    click.echo(_as_json(outcome) if as_json else _as_table(outcome))


def _in_window(
    source: str | None, view: CameraView | None, profiles: Profiles, base: Profile
) -> Outcome | None:
    """Unless a camera is given or can be found again, it asks for one."""
    chosen = parse_source(source) if source else _remembered_camera(profiles.store.camera)
    with Window() as window, open_app(window, profiles.store, profiles.chosen or Profile()) as app:
        app.use_camera(chosen, view)
        if chosen is None and choose_camera(app, CALIBRATING, view) != PLAY:
            return None
        return guide_player(app, profiles, base)


def _remembered_camera(name: str | None) -> Source | None:
    source = parse_source(name)
    is_there = isinstance(source, Stream) or name in [device.name for device in list_cameras()]
    return source if is_there else None


def _from_videos(opened: Path, closed: Path, profiles: Profiles, base: Profile) -> Outcome:
    cv2.setNumThreads(1)  # on pictures this small, more threads cost more than they save
    for path in (opened, closed):  # both are checked before the long part
        open_footage(path).close()
    warnings: set[str] = set()

    @contextmanager
    def read(path: Path) -> Iterator[Iterable[Frame]]:
        with (
            open_footage(path) as footage,
            progress(footage, path.name, "frames", footage.frame_count) as frames,
        ):
            yield frames
        if footage.warning and footage.warning not in warnings:
            warnings.add(footage.warning)
            click.echo(footage.warning, err=True)

    outcome = calibrate_from({Posture.OPEN: opened, Posture.CLOSED: closed}, base, read)
    profiles.save(outcome.profile)
    profiles.choose(outcome.profile.name)
    return outcome


def _as_json(outcome: Outcome) -> str:
    scores = {name: asdict(mark) for name, mark in outcome.marks.items()}
    return json.dumps(
        {"profile": outcome.profile.name, "kept": outcome.winner, "frames": outcome.frames, "scores": scores}
    )


def _as_table(outcome: Outcome) -> str:
    saved = f'The profile "{outcome.profile.name}" is saved and in use.'
    if not outcome.marks:
        return f"{outcome.summary}\n{saved}"
    voters = outcome.marks[outcome.winner].accuracy
    lines = [
        f"On {outcome.frames} frames that it did not learn from:",
        f"  {'templates':16}{''.join(f'{voter:>8}' for voter in voters)}  margin",
    ]
    for name, mark in outcome.marks.items():
        shares = "".join(f"{share:8.1%}" for share in mark.accuracy.values())
        lines.append(f"{'*' if name == outcome.winner else ' '} {name:16}{shares}{mark.margin:8.2f}")
    return "\n".join([*lines, outcome.summary, saved])
