"""`gesture-solitaire replay`."""

import json
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from gesture_solitaire.cli import _options, _switches
from gesture_solitaire.pointer import CameraView
lazy from gesture_solitaire.app.loop import Loop
lazy from gesture_solitaire.app.replay import Replay
lazy from gesture_solitaire.capture.files import open_footage
lazy from gesture_solitaire.progress import progress
lazy from gesture_solitaire.ui.window import TITLE, NoScreenError, Window
lazy from gesture_solitaire.vision.hand import Stage
lazy from gesture_solitaire.workbench.playback import Playback
lazy from gesture_solitaire.workbench.replay import ReplayBench
lazy from gesture_solitaire.workbench.reports import (
    STANDARD_OUTPUT,
    annotated_video,
    check_outputs,
    frame_lines,
)

PATH = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("video", type=PATH)
@click.option("--headless", is_flag=True, help="Open no window, and go as fast as possible.")
@click.option(
    "--jsonl", type=PATH, metavar="FILE", help="Write a line of JSON for each frame; - prints them."
)
@click.option("--json", "as_json", is_flag=True, help="Print the game's summary as JSON.")
@click.option("--annotate", type=PATH, metavar="OUT", help="Write the video with the hand drawn on it.")
@_options.deal
@_options.draw
@_options.profile
@_options.view
@_switches.without
@_options.force
def command(
    video: Path,
    headless: bool,
    jsonl: Path | None,
    as_json: bool,
    annotate: Path | None,
    deal: int | None,
    draw: int | None,
    profile: str | None,
    view: CameraView | None,
    without: set[Stage],
    force: bool,
) -> None:
    """Play from a video, and see each stage of the tracking.

    VIDEO is a video file, a folder of numbered pictures or a recording. A recorded game makes the same
    moves again; anything else plays deal 1, unless --deal names another.

    In the window, Space pauses, Left and Right step, and Up and Down change the speed. A click enlarges
    a tile, the switches take stages out, and S saves a picture.
    """
    with open_footage(video) as footage:
        check_outputs(video, jsonl, annotate, force)
        replay = Replay(footage, deal, draw, _options.load_profile(profile), view, without)
        is_reported = bool(jsonl or annotate or as_json)
        if is_reported or headless or not _show(replay):
            sentence = _run_through(replay, jsonl, annotate)
            if as_json:
                click.echo(json.dumps(replay.session.summary()))
            else:
                click.echo(sentence, err=jsonl == STANDARD_OUTPUT)
        if is_reported and not headless:  # after the files, which are then whole however little is watched
            _show(replay)
    if footage.warning:
        click.echo(footage.warning, err=True)
    if replay.has_strayed:
        cause = (
            "this profile" if profile else "this view" if view else "this version of the game or of OpenCV"
        )
        cause = "this choice of stages" if replay.without else cause
        click.echo(f"The moves differ from those recorded: {cause} sees the hand differently.", err=True)


def _run_through(replay: Replay, jsonl: Path | None, annotate: Path | None) -> str:
    footage, with_hand = replay.footage, 0
    with ExitStack() as stack:
        wanted = ((partial(frame_lines, replay=replay), jsonl), (annotated_video, annotate))
        reports = [stack.enter_context(report(path)) for report, path in wanted if path]
        moments = (moment for moment in replay.play() if moment.frame)
        bar = progress(moments, footage.path.name, "frames", footage.frame_count)
        for moment in stack.enter_context(bar):
            with_hand += moment.status.hand is not None
            for report in reports:
                report(moment)
    game = replay.session.table.game
    return (
        f"Frames: {replay.session.frame_count}, of which {with_hand} show a hand. "
        f"Deal {game.deal}, draw {game.rules.draw}: {'won' if game.is_won else 'not won'}. "
        f"Moves: {len(game.moves)}."
    )


def _show(replay: Replay) -> bool:
    """Until the window is closed. False if there is no screen."""
    try:
        window = Window(f"{click.format_filename(replay.footage.path, shorten=True)} - {TITLE}")
    except NoScreenError as error:
        click.echo(f"{error} Replaying without one.", err=True)
        return False
    with window:
        Loop(window).run(ReplayBench(Playback(replay)))
    return True
