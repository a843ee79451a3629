"""The statistics: totals, past games, and hand play day by day."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial

from gesture_solitaire.klondike.rules import Scoring
from gesture_solitaire.saved.statistics import HandPlay, Result, Summary
from gesture_solitaire.table.captions import clock, points, short_date
from gesture_solitaire.table.menus import Menus
from gesture_solitaire.widgets.geometry import Box
from gesture_solitaire.widgets.sheet import BODY, FINE, SMALL, Bar, Button, Sheet, Tone

FIGURES: dict[str, Callable[[Summary], object]] = {
    "Played": lambda s: s.played,
    "Won": lambda s: f"{s.won}  ({s.won / s.played:.0%})" if s.played else 0,
    "Won with help": lambda s: s.helped,
    "Winning streak": lambda s: s.streak,
    "Best streak": lambda s: s.best_streak,
    "Fastest win": lambda s: s.fastest_win_s and clock(s.fastest_win_s),
    "Fewest moves": lambda s: s.fewest_moves,
    "Best score": lambda s: s.best_scores.get(Scoring.STANDARD),
    "Best timed score": lambda s: s.best_scores.get(Scoring.TIMED),
    "Vegas total": lambda s: points(s.vegas_total, Scoring.VEGAS) if Scoring.VEGAS in s.best_scores else None,
}
OUTCOMES = {"Won": Tone.GOOD, "Helped": Tone.ACCENT, "Lost": Tone.QUIET}
GAMES_PLOTTED, GAMES_LISTED, DAYS_PLOTTED = 30, 6, 14


def statistics(menus: Menus, number: int = 0) -> Sheet:
    title, fill = list(PAGES.items())[number]
    sheet = menus.sheet(6.0, title)
    turn = partial(menus.replace, partial(statistics, number=(number + 1) % len(PAGES)))
    sheet.buttons(sheet.box(0.3, 0.12, 1.6, 0.68), Button("Reset", partial(menus.open, reset)))
    sheet.buttons(
        sheet.box(4.1, 0.12, 1.6, 0.68), Button(f"More ({number + 1} of {len(PAGES)})", turn, id="More")
    )
    fill(menus, sheet, sheet.row(3.63, gap=0.1))
    sheet.buttons(sheet.row(0.75, gap=0.2), Button("Done", menus.close, primary=True))
    return sheet


def reset(menus: Menus) -> Sheet:
    sheet = menus.sheet(5.4, "Reset the statistics?")
    words = "Every result and record, the calendar, the Vegas balance and the hand play figures go for good."
    sheet.write(words, sheet.row(0.6, gap=0))
    sheet.buttons(
        sheet.row(0.75, gap=0.2),
        Button("Keep them", menus.close, primary=True),
        Button("Reset them", menus.reset_statistics, needs_hold=True),
    )
    return sheet


def _totals(menus: Menus, sheet: Sheet, area: Box) -> None:
    known = menus.statistics
    summaries = (known.draw_1, known.draw_3) if known else (None, None)
    rows = [["", "Draw 1", "Draw 3"]]
    for name, figure in FIGURES.items():
        values = (figure(summary) if summary else None for summary in summaries)
        rows.append([name, *("-" if value is None else str(value) for value in values)])
    for index, (row, band) in enumerate(zip(rows, _bands(area, *[1] * len(rows)), strict=True)):
        for column, (text, box) in enumerate(zip(row, sheet.split(band, 1.3, 1, 1), strict=True)):
            sheet.write(text, box, BODY, Tone.PLAIN if index and column else Tone.QUIET, align=min(column, 1))


def _history(menus: Menus, sheet: Sheet, area: Box) -> None:
    results = menus.history.results[-GAMES_PLOTTED:]
    if not results:
        sheet.write("Games appear here once they are won or given up.", area, BODY, Tone.QUIET)
        return
    heading, plot, _, *bands = _bands(area, 1, 4.2, 0.5, *[1] * (GAMES_LISTED + 1))
    name, *keys = sheet.split(heading, 5.6, 0.8, 1.1, 0.8)
    longest = clock(max(result.elapsed_s for result in results))
    sheet.write(f"Time of each game, up to {longest}", name, SMALL, align=0)
    for (outcome, tone), box in zip(OUTCOMES.items(), keys, strict=True):
        sheet.write(outcome, box, SMALL, tone, align=1)
    _plot(sheet, plot, [(result.elapsed_s, OUTCOMES[_outcome(result)]) for result in results], GAMES_PLOTTED)
    rows = [("Day", "Deal", "Result", "Time", "Moves", "Score"), *map(_listed, reversed(results))]
    for index, (row, band) in enumerate(zip(rows, bands, strict=False)):
        for column, (text, box) in enumerate(zip(row, sheet.split(band, 1, 2.3, 1, 1, 1, 1), strict=True)):
            tone = OUTCOMES.get(text, Tone.PLAIN) if index else Tone.QUIET
            sheet.write(text, box, SMALL, tone, align=int(column > 2))


def _hand_play(menus: Menus, sheet: Sheet, area: Box) -> None:
    if menus.today is None:
        return
    days = [menus.today - timedelta(ago) for ago in reversed(range(DAYS_PLOTTED))]
    played = [menus.history.hand_play.get(day, HandPlay()) for day in days]
    series = {
        "Grabs": ([float(each.grabs) for each in played], Tone.GOOD),
        "Minutes of hand play": ([each.seconds / 60 for each in played], Tone.ACCENT),
    }
    for (name, (values, tone)), half in zip(series.items(), _bands(area, 1, 1), strict=True):
        heading, _, plot, axis, _ = _bands(half, 1, 0.8, 3.4, 0.9, 0.3)
        sheet.write(name, heading, BODY, align=0)
        sheet.write(f"Today {values[-1]:.0f}", heading, BODY, tone, align=1)
        bars = _plot(sheet, plot, [(value, tone) for value in values], DAYS_PLOTTED)
        for day, value, bar, cell in zip(days, values, bars, axis.columns(DAYS_PLOTTED, 0), strict=True):
            sheet.write(f"{value:.0f}" if value else "", cell._replace(y=bar.y - cell.height), FINE)
            sheet.write(str(day.day), cell, FINE, Tone.QUIET)


PAGES = {"Statistics": _totals, "History": _history, "Hand play": _hand_play}


def _plot(sheet: Sheet, area: Box, values: Sequence[tuple[float, Tone]], places: int) -> list[Box]:
    """Bars that stand on a line, of which the tallest fills the area."""
    most, boxes = max(value for value, _ in values) or 1, []
    for (value, tone), cell in zip(values, area.columns(places, 0), strict=False):
        height = area.height * value / most
        boxes.append(Box(cell.x + 0.14 * cell.width, area.bottom - height, 0.72 * cell.width, height))
        sheet.bars += [Bar(boxes[-1], tone)] if value else []
    sheet.bars.append(Bar(Box(area.x, area.bottom, area.width, max(1, 0.01 * sheet.unit_px)), Tone.QUIET))
    return boxes


def _bands(area: Box, *shares: float) -> list[Box]:
    step = area.height / sum(shares)
    return [
        Box(area.x, area.y + step * sum(shares[:n]), area.width, step * share)
        for n, share in enumerate(shares)
    ]


def _outcome(result: Result) -> str:
    return "Lost" if not result.won else "Helped" if result.helped else "Won"


def _listed(result: Result) -> tuple[str, ...]:
    kind = "Daily" if result.daily else result.difficulty.capitalize()
    return (
        short_date(result.day) if result.day else "-",
        f"{kind}, draw {result.draw}",
        _outcome(result),
        clock(result.elapsed_s),
        str(result.moves),
        "-" if result.score is None else points(result.score, result.scoring),
    )
