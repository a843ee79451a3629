"""`gesture-solitaire solve`."""

import json
import math
import time

import click

from gesture_solitaire.cli import _options
lazy from gesture_solitaire.klondike.deals import deal_position
lazy from gesture_solitaire.klondike.moves import format_line
lazy from gesture_solitaire.klondike.rules import Rules, Scoring
lazy from gesture_solitaire.klondike.solver.search import solve, time_limit


@click.command("solve", short_help="Find a winning line for numbered deals.")
@click.argument("deals", metavar="DEAL...", nargs=-1, required=True, type=_options.DEAL_NUMBER)
@click.option(
    "--draw", type=click.Choice([1, 3]), default=1, show_default=True, help="Cards drawn at a time."
)
@click.option(
    "--vegas", is_flag=True, help="Allow one pass through the stock at draw 1, and three at draw 3."
)
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    default=3.0,
    show_default=True,
    help="The longest time to spend on each deal.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each deal.")
def command(deals: tuple[int, ...], draw: int, vegas: bool, seconds: float, as_json: bool) -> None:
    """Say whether each DEAL can be won, and how.

    The verdict is "winnable", "unwinnable" (proved) or "unknown" (out of time or memory).

    In the moves, T turns the stock, 32 moves cards from pile 3 to pile 2, and WF sends the waste's card
    to its foundation. C, D, H or S takes a card back from that suit's foundation.
    """
    if math.isnan(seconds):
        raise click.BadParameter("nan is not a number.", param_hint="'--seconds'")
    rules = Rules(draw, Scoring.VEGAS if vegas else Scoring.STANDARD)
    for deal in deals:
        started = time.perf_counter()
        solution = solve(deal_position(deal), rules, give_up=time_limit(seconds, time.perf_counter))
        taken_s = round(time.perf_counter() - started, 4)
        verdict, moves = solution.verdict, format_line(solution.line)
        if as_json:
            click.echo(
                json.dumps(
                    {"deal": deal, "draw": draw, "verdict": verdict, "moves": moves, "seconds": taken_s}
                )
            )
        else:
            how = f" in {len(solution.line)} moves: {moves}" if moves else ""
            click.echo(f"Deal {deal}, draw {draw} ({taken_s:.2f} s): {verdict}{how}")
