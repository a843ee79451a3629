"""`gesture-solitaire watch`."""

import json
import select
import sys
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import click

from gesture_solitaire.cli import _options, _switches
from gesture_solitaire.pointer import Action, CameraView, PointerEvent, Trigger
lazy from gesture_solitaire.app.loop import Loop
lazy from gesture_solitaire.app.replay import Replay
lazy from gesture_solitaire.app.tuning import tuning_for
lazy from gesture_solitaire.calibration.profile import Profile
lazy from gesture_solitaire.calibration.profiles import Profiles
lazy from gesture_solitaire.capture.camera import CONNECTING, Camera, parse_source
lazy from gesture_solitaire.capture.files import open_footage
lazy from gesture_solitaire.capture.opencv import keep_standard_error_for_python
lazy from gesture_solitaire.gestures.tuning import USUAL_TUNING
lazy from gesture_solitaire.library.pointer import HandPointer
lazy from gesture_solitaire.library.sources import footage_path
lazy from gesture_solitaire.saved.store import Store
lazy from gesture_solitaire.storage import player_folder
lazy from gesture_solitaire.ui.window import TITLE, NoScreenError, Window
lazy from gesture_solitaire.vision.hand import Stage
lazy from gesture_solitaire.workbench.live import CameraBench
lazy from gesture_solitaire.workbench.playback import Playback
lazy from gesture_solitaire.workbench.replay import ReplayBench


@click.command()
@click.option(
    "--source",
    metavar="INDEX|NAME|URL|VIDEO",
    help="The camera, or a video.  [default: the camera chosen in the game]",
)
@click.option("--headless", is_flag=True, help="Open no window, and print the pointer's events.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print a line of JSON for each, moves too. Implies --headless."
)
@_switches.without
@_options.profile
@_options.view
@_options.trigger
def command(
    source: str | None,
    headless: bool,
    as_json: bool,
    without: set[Stage],
    profile: str | None,
    view: CameraView | None,
    trigger: Trigger | None,
) -> None:
    """See each stage of the tracking live, or pipe the hand to another program.

    In the window, a click enlarges a tile, the switches take stages out, and S saves a picture.
    """
    chosen, tuning = _options.load_profile(profile), USUAL_TUNING
    if not (video := footage_path(source)):
        with Store(player_folder(), resume=False) as store:  # a camera is seen as the game would see it
            profiles = Profiles(store)
            source, chosen = source or store.camera, chosen or profiles.chosen
            tuning = replace(tuning_for(store.settings, parse_source(source)), trigger=Trigger.FIST)
            for problem in (*store.take_problems(), *profiles.problems):
                click.echo(problem, err=True)
    pointer = HandPointer(chosen, view=view, trigger=trigger, tuning=tuning, without=without)
    if not (headless or as_json):
        if video and trigger:
            raise click.UsageError(
                "In the window a video plays as in `replay`, so --trigger needs --headless."
            )
        try:
            if video:
                _show_video(video, chosen, view, without)
            else:
                _show_camera(pointer, source)
            return
        except NoScreenError as error:
            click.echo(f"{error} Printing the pointer's events instead.", err=True)
    keep_standard_error_for_python()
    with suppress(KeyboardInterrupt):
        _print(pointer, source, as_json)


def _show_video(video: Path, profile: Profile | None, view: CameraView | None, without: set[Stage]) -> None:
    with open_footage(video) as footage, Window(f"Watch - {TITLE}") as window:
        Loop(window).run(ReplayBench(Playback(Replay(footage, profile=profile, view=view, without=without))))
    if footage.warning:
        click.echo(footage.warning, err=True)


def _show_camera(pointer: HandPointer, source: str | None) -> None:
    with Window(f"Watch - {TITLE}") as window:
        loop = Loop(window)
        with Camera(parse_source(source), loop.now_s) as camera:
            loop.run(CameraBench(pointer, camera))


def _print(pointer: HandPointer, source: str | None, as_json: bool) -> None:
    told = CONNECTING.message
    with closing(pointer.frames(source)) as frames:
        for events in frames:
            for event in events:
                if as_json or event.action is not Action.MOVE:
                    click.echo(_line(event, as_json))
            if pointer.trouble not in ("", told):
                click.echo(pointer.trouble, err=True)
            told = pointer.trouble
            if _is_pipe_closed():
                return


def _line(event: PointerEvent, as_json: bool) -> str:
    x, y = (round(share, 4) for share in event.position)
    if as_json:
        return json.dumps({"action": event.action, "position": [x, y], "time_s": round(event.time_s, 6)})
    return f"{event.time_s:8.2f} s  {event.action:<7}  at {x:.2f}, {y:.2f}"


def _is_pipe_closed() -> bool:
    """With no hand in view nothing is written, so no error would come, and the camera would stay on."""
    if sys.platform == "win32" or sys.stdout is not sys.__stdout__:
        return False
    poller = select.poll()
    poller.register(1, select.POLLOUT)
    return any(flags & (select.POLLERR | select.POLLHUP) for _, flags in poller.poll(0))
