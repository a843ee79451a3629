"""`gesture-solitaire evaluate`."""

import json
from pathlib import Path

import click

from gesture_solitaire.cli import _options, _switches
from gesture_solitaire.errors import UserError
lazy from gesture_solitaire.calibration.profile import Profile
lazy from gesture_solitaire.capture.files import open_footage
lazy from gesture_solitaire.evaluation.labels import Span, labels_path, read_labels
lazy from gesture_solitaire.evaluation.score import Score, as_fields, as_table, score_frames
lazy from gesture_solitaire.progress import progress
lazy from gesture_solitaire.vision.hand import Stage


@click.command()
@click.argument(
    "videos", metavar="VIDEO...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
@click.option(
    "--min-accuracy",
    type=click.FloatRange(0, 1),
    default=0,
    metavar="SHARE",
    help="Fail if less than this share (say 0.9) is right, of the frames with a hand or of those without.",
)
@_options.profile
@_switches.without
def command(
    videos: tuple[Path, ...], as_json: bool, min_accuracy: float, profile: str | None, without: set[Stage]
) -> None:
    """Score the tracker on labelled videos.

    Beside NAME.mp4, NAME.json gives inclusive ranges of frames, counted from 0:

    \b
    {"open": [[10, 40], [90, 120]], "closed": [[50, 80]], "absent": [[0, 5]]}
    """
    chosen = _options.load_profile(profile) or Profile()
    labels = {video: read_labels(labels_path(video)) for video in videos}  # all checked before the long part
    scores = {
        click.format_filename(video): _score(video, spans, chosen, without) for video, spans in labels.items()
    }
    total = sum(scores.values(), Score())
    if as_json:
        each = [{"video": name, **as_fields(score)} for name, score in scores.items()]
        click.echo(json.dumps({**as_fields(total), "videos": each}))
    else:
        click.echo(as_table(scores, total))
    for name, frames in (("vote", "with a hand"), ("absent", "without a hand")):
        share = total.accuracy[name]
        if share is not None and not share >= min_accuracy:
            raise UserError(
                f"{share:.2%} of the frames {frames} are right, which is below {min_accuracy:.2%}."
            )


def _score(video: Path, spans: list[Span], profile: Profile, without: set[Stage]) -> Score:
    tracker = profile.tracker()
    tracker.without = without
    last_labelled = max(span.last for span in spans)
    with (
        open_footage(video) as footage,
        progress(footage, video.name, "frames", last_labelled + 1) as frames,
    ):
        score, last_read = score_frames(frames, spans, tracker.update)
    if footage.warning:
        click.echo(footage.warning, err=True)
    if last_read < last_labelled:
        message = f"{labels_path(video)} labels frame {last_labelled}, but {video} ends at frame {last_read}."
        if not footage.warning:
            raise UserError(message)
        click.echo(message, err=True)
    return score
