"""`--without`, which switches stages of the tracker off."""

import click

lazy from gesture_solitaire.vision.hand import Stage


class StageNames(click.ParamType["set[Stage]"]):
    """A choice that may list several, and loads OpenCV only when it is used or explained."""

    name = "stages"

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return f"[{'|'.join(Stage)}]"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> set[Stage]:
        choice = click.Choice(Stage, case_sensitive=False)
        return {choice.convert(name, param, ctx) for name in value.replace(",", " ").split()}


without = click.option(
    "--without",
    type=StageNames(),
    multiple=True,
    callback=lambda _context, _option, groups: set().union(*groups),
    help="Switch a stage off, or several with commas. Without the finder, the method is the talk's own.",
)
