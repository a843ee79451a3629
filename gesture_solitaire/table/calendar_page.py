"""The calendar of daily deals. A day that was missed can still be played."""

from calendar import Calendar, day_abbr
from datetime import date, timedelta
from functools import partial

from gesture_solitaire.klondike.difficulty import daily_deal
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.table.captions import joined
from gesture_solitaire.table.menus import Menus
from gesture_solitaire.widgets.sheet import BODY, SMALL, Button, Sheet, Style, Tone

MOST_WEEKS = 6


def calendar(menus: Menus, month: date | None = None) -> Sheet:
    today, won, at_stake = menus.today, menus.history.dailies_won, menus.state.is_under_way
    assert today is not None
    first = (month or today).replace(day=1)
    sheet = menus.sheet(7.2, "Daily deal")
    for name, left, other in (("earlier", 0.3, first - timedelta(1)), ("later", 6.06, first + timedelta(31))):
        turn = partial(menus.replace, partial(calendar, month=other))
        button = Button("", turn, name, enabled=other.replace(day=1) <= today, id=name)
        sheet.buttons(sheet.box(left, 0.2, 0.84, 0.68), button)
    days_won = sum(day.replace(day=1) == first for day in won)
    sheet.write(
        joined(f"{first:%B %Y}", f"{days_won} won", streak_words(menus)), sheet.row(0.26, gap=0), BODY
    )
    for name, box in zip(day_abbr, sheet.row(0.26, gap=0.08).columns(7, 0.06 * sheet.unit_px), strict=True):
        sheet.write(name, box, SMALL, Tone.QUIET)
    weeks = Calendar().monthdatescalendar(first.year, first.month)
    for week in weeks:
        row = sheet.row(0.58 * MOST_WEEKS / len(weeks) - 0.06, gap=0.06)
        for day, box in zip(week, row.columns(7, 0.06 * sheet.unit_px), strict=True):
            if day.month == first.month:
                button = Button(
                    str(day.day),
                    partial(_play, menus, day),
                    "star" if day in won else None,
                    enabled=day <= today,
                    chosen=day == today,
                    needs_hold=at_stake,
                    style=Style.DAY,
                )
                sheet.buttons(box, button)
    sheet.buttons(
        sheet.row(0.7, gap=0.16),
        Button("Play today's deal", partial(_play, menus, today), "play", primary=True, needs_hold=at_stake),
        Button("Back", menus.close, "close"),
    )
    if at_stake:
        note = sheet.row(0.1, gap=0).grown(0.08 * sheet.unit_px).moved(0, 0.14 * sheet.unit_px)
        sheet.write("Another deal counts this game as lost.", note, SMALL, Tone.QUIET)
    return sheet


def streak_words(menus: Menus) -> str:
    days = menus.history.daily_streak(menus.today) if menus.today else 0
    return f"Streak: {days} day{'s' * (days != 1)}"


def _play(menus: Menus, day: date) -> None:
    """Vegas allows too few passes for the deal to be sure to come out."""
    rules, game = menus.state.settings.rules, menus.state.game
    wanted = Game(daily_deal(day), Rules(rules.draw) if rules.passes else rules, daily=day)
    if wanted.is_same_deal(game) and not game.is_won:
        menus.close_all()
    else:
        menus.deal(wanted)
