"""`gesture-solitaire statistics`."""

import csv
import sys
from collections import Counter
from dataclasses import asdict, fields

import click
import msgspec

lazy from gesture_solitaire.saved.statistics import HandPlay, Result, Statistics
lazy from gesture_solitaire.saved.store import Store
lazy from gesture_solitaire.storage import player_folder
lazy from gesture_solitaire.table.statistics_pages import FIGURES

DAY_COLUMNS = ("day", "played", "won", "grabs", "hand_minutes")
DAYS_SHOWN = 14


@click.command("statistics", short_help="Show or export your results and hand play.")
@click.option("--csv", "as_csv", is_flag=True, help="Print every result as CSV.")
@click.option("--json", "as_json", is_flag=True, help="Print every result and every day as JSON.")
@click.option("--days", "by_day", is_flag=True, help="Print only the days, with their grabs and minutes.")
def command(as_csv: bool, as_json: bool, by_day: bool) -> None:
    """Show your results, and each day's grabs and minutes of hand play."""
    if as_csv and as_json:
        raise click.UsageError("Choose one of --csv and --json.")
    with Store(player_folder(), resume=False) as store:
        statistics, problems = store.statistics, store.take_problems()
    for problem in problems:
        click.echo(problem, err=True)
    results, days = [asdict(result) for result in statistics.results], _days(statistics)
    if as_json:
        click.echo(msgspec.json.encode({"days": days} if by_day else {"results": results, "days": days}))
    elif as_csv:
        columns = DAY_COLUMNS if by_day else [field.name for field in fields(Result)]
        writer = csv.DictWriter(sys.stdout, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(days if by_day else results)
    else:
        if not by_day:
            _print_totals(statistics)
        click.echo(f"{'Day':<12}{'Played':>8}{'Won':>8}{'Grabs':>8}{'Minutes':>10}")
        for day in days if by_day else days[-DAYS_SHOWN:]:
            click.echo("{day:<12}{played:>8}{won:>8}{grabs:>8}{hand_minutes:>10.1f}".format_map(day))


def _print_totals(statistics: Statistics) -> None:
    summaries = statistics.summary(1), statistics.summary(3)
    click.echo(f"{'':<18}{'Draw 1':>14}{'Draw 3':>14}")
    for name, figure in FIGURES.items():
        values = ("-" if value is None else str(value) for value in map(figure, summaries))
        click.echo("{:<18}{:>14}{:>14}".format(name, *values))
    click.echo()


def _days(statistics: Statistics) -> list[dict[str, object]]:
    played = Counter(result.day for result in statistics.results if result.day)
    won = Counter(result.day for result in statistics.results if result.won)
    rows = []
    for day in sorted({*played, *statistics.hand_play}):
        hand = statistics.hand_play.get(day, HandPlay())
        row = day.isoformat(), played[day], won[day], hand.grabs, round(hand.seconds / 60, 1)
        rows.append(dict[str, object](zip(DAY_COLUMNS, row, strict=True)))
    return rows
