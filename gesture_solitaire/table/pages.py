"""What each page over the cards says and offers. A button opens one with `menus.open(page)`."""

from functools import partial
from itertools import batched

from gesture_solitaire.klondike.deals import FIRST_DEAL, LAST_DEAL
from gesture_solitaire.klondike.difficulty import Difficulty
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Scoring
from gesture_solitaire.pointer import Trigger
from gesture_solitaire.saved.settings import NEW_GAME, Choice, Option
from gesture_solitaire.table.calendar_page import calendar, streak_words
from gesture_solitaire.table.captions import clock, joined, origin, points
from gesture_solitaire.table.effects import Request
from gesture_solitaire.table.menus import Menus
from gesture_solitaire.table.options import place_option
from gesture_solitaire.table.statistics_pages import statistics
from gesture_solitaire.table.wording import TRIGGER_WORDS, VIEW_WORDS
from gesture_solitaire.widgets.geometry import Box
from gesture_solitaire.widgets.sheet import BODY, FIGURE, SMALL, Button, Sheet, Style, Tone

SETTINGS_ROWS = 5
"""As many as fit in the lowest window."""
SCORING_NOTES = {
    Scoring.STANDARD: "Points for each card played, turned up or sent home.",
    Scoring.TIMED: "As standard, but time costs points and a fast win earns them.",
    Scoring.VEGAS: "$52 a deal, $5 a card home. One pass through the stock, or three at draw 3.",
    Scoring.NONE: "Only the time and the moves are counted.",
}
HELP = (
    ("", "Mouse", "Keys"),
    ("Point", "Move", "Arrows"),
    ("Pick up, drop", "Drag, or click each", "Space, or 1-7, W, F"),
    ("Send to best place", "Click; twice if it asks", "Enter"),
    ("Turn the stock", "Click; hold for more", "D"),
    ("Undo, redo, hint", "Click the button", "Z, Y, H"),
    ("New, menu, pause", "Click the button", "N, Esc, P"),
)
"""A column for the view and the trigger in use goes in after the first."""
DIFFICULTY_NOTES = {
    Difficulty.EASY: "Plain play usually wins an easy deal.",
    Difficulty.MEDIUM: "A medium deal takes some care.",
    Difficulty.HARD: "A hard deal can be won, but not by plain play.",
}
SAMPLED = ("felt", "back")
"""Settings that are chosen from pictures, in rows of twice the height."""


def menu(menus: Menus) -> Sheet:
    sheet = menus.sheet(7.2, "Gesture Solitaire")
    sheet.buttons(
        sheet.row(1.15),
        Button("New game", partial(menus.open, new_game), "new"),
        Button("Settings", partial(menus.open, settings), "settings"),
        Button("Statistics", partial(menus.open, statistics), "statistics"),
        Button("Help", partial(menus.open, how_to_play), "help"),
    )
    sheet.buttons(
        sheet.row(1.15),
        Button("Camera", partial(menus.request, Request.CAMERA), "camera"),
        Button("Calibrate", partial(menus.request, Request.CALIBRATE), "calibrate"),
        Button("Demo", partial(menus.request, Request.DEMO), "play"),
        Button("Quit", partial(menus.request, Request.QUIT), "quit", needs_hold=True),
    )
    sheet.buttons(sheet.box(0.3, 0.12, 1.56, 0.68), _daily_button(menus))
    sheet.buttons(sheet.box(5.34, 0.12, 1.56, 0.68), Button("Pause", partial(menus.replace, paused), "pause"))
    sheet.buttons(sheet.row(0.75, gap=0.25), Button("Back to the game", menus.close, primary=True))
    return sheet


def paused(menus: Menus) -> Sheet:
    sheet = menus.sheet(4.5, "Paused")
    sheet.write(f"The clock has stopped at {clock(menus.state.clock.elapsed_s)}.", sheet.row(0.3, gap=0))
    sheet.buttons(
        sheet.row(0.75, gap=0.2), Button("Carry on", menus.close, "play", primary=True, shortcuts=("p",))
    )
    return sheet


def new_game(menus: Menus) -> Sheet:
    sheet, state, at_stake = menus.sheet(7.2, NEW_GAME), menus.state, menus.state.is_under_way
    sheet.buttons(sheet.box(5.34, 0.14, 1.56, 0.68), _daily_button(menus))
    note = "A new deal counts this game as lost." if at_stake else "The rules apply from the next deal."
    sheet.write(note, sheet.row(0.36, gap=0).moved(0, -0.04 * sheet.unit_px), SMALL, Tone.QUIET)
    options = {
        name: option for name, option in state.settings.options().items() if option.section == NEW_GAME
    }
    for number, (name, option) in enumerate(options.items()):
        _option(menus, sheet, sheet.row(0.75, 0.12) if number < 2 else sheet.row(0.66, 0.09), name, option)
    sheet.buttons(
        sheet.row(1.15, gap=0.09),
        Button("New deal", menus.ask_for_deal, "new", primary=True, needs_hold=at_stake),
        Button("Restart this deal", lambda: menus.deal(state.game.restart()), "restart", needs_hold=at_stake),
        Button("Deal by number", partial(menus.open, deal_number), "step"),
        Button("Back", menus.close, "close"),
    )
    notes = f"{SCORING_NOTES[state.settings.scoring]} {DIFFICULTY_NOTES.get(state.settings.difficulty, '')}"
    sheet.write(
        notes.strip(),
        sheet.row(0.36, gap=0).grown(0.04 * sheet.unit_px).moved(0, 0.14 * sheet.unit_px),
        SMALL,
        Tone.QUIET,
    )
    return sheet


def deal_number(menus: Menus, typed: str = "") -> Sheet:
    def retype(text: str) -> None:
        is_deal = not text or FIRST_DEAL <= int(text) <= LAST_DEAL
        menus.replace(partial(deal_number, typed=text if is_deal else typed))

    def play() -> None:
        menus.deal(Game(int(typed), menus.state.settings.rules))

    sheet = menus.sheet(6.4, "Deal by number")
    looks = (0.4, Tone.PLAIN) if typed else (0.2, Tone.QUIET)
    sheet.write(typed or f"{FIRST_DEAL} to {LAST_DEAL}", sheet.row(0.6, gap=0), *looks)
    for digits in ("12345", "67890"):
        keys = (Button(d, partial(retype, typed + d), shortcuts=(d,), style=Style.SYMBOL) for d in digits)
        sheet.buttons(sheet.row(0.9), *keys)
    sheet.buttons(
        sheet.row(0.75, gap=0.25),
        Button("Play", play, "play", enabled=bool(typed), primary=True, needs_hold=menus.state.is_under_way),
        Button("Delete", partial(retype, typed[:-1]), "undo", enabled=bool(typed), shortcuts=("backspace",)),
        Button("Back", menus.close, "close"),
    )
    return sheet


def settings(menus: Menus, number: int = 0) -> Sheet:
    """Every option of `Settings`, section by section, on as many pages as they need."""
    options = menus.state.settings.options()
    pages = _paginate(options)
    section, rows = pages[number]
    sheet = menus.sheet(7.8, section)
    if len(pages) > 1:
        turn = partial(menus.replace, partial(settings, number=(number + 1) % len(pages)))
        sheet.buttons(
            sheet.box(5.7, 0.12, 1.8, 0.68), Button(f"More ({number + 1} of {len(pages)})", turn, id="More")
        )
    for names in rows:
        if names[0] in SAMPLED:
            _samples(menus, sheet, names[0], options[names[0]])
            continue
        is_choice = isinstance(first := options[names[0]], Choice)
        cells = sheet.split(sheet.row(0.68), 1, 3 if is_choice else 1)
        if is_choice:
            sheet.write(first.label, cells.pop(0), align=0)
        for name, cell in zip(names, cells, strict=False):
            _option(menus, sheet, cell, name, options[name])
    for _ in range(
        SETTINGS_ROWS - len(rows) - sum(names[0] in SAMPLED for names in rows)
    ):  # so that More and Done stay under the hand
        sheet.row(0.68)
    sheet.buttons(sheet.row(0.7, gap=0.2), Button("Done", menus.close, primary=True))
    return sheet


def how_to_play(menus: Menus) -> Sheet:
    sheet = menus.sheet(7.8, "How to play")
    aim = (
        "Send every card home, Ace to King in its suit. Build the seven piles downwards in alternating "
        "colours. Only a King may start an empty pile."
    )
    sheet.write(aim, sheet.row(0.6, gap=0))
    trigger = menus.state.settings.trigger
    point = "Wait for the light" if trigger is Trigger.SCAN else VIEW_WORDS[menus.state.view].point
    ways = TRIGGER_WORDS[trigger].name, point, *TRIGGER_WORDS[trigger].help, TRIGGER_WORDS[trigger].help[-1]
    for index, ((name, *others), way) in enumerate(zip(HELP, ways, strict=True)):
        row = name, way, *others
        cells = sheet.split(sheet.row(0.4, gap=0 if index else 0.15), 1, 1, 1, 1)
        for column, (box, text) in enumerate(zip(cells, row, strict=True)):
            tone = Tone.ACCENT if index == 0 else Tone.QUIET if column == 0 else Tone.PLAIN
            sheet.write(text, box, BODY, tone, align=0)
    sheet.buttons(
        sheet.row(0.75, gap=0.25),
        Button("Take the lesson", menus.start_lesson, "open_hand", enabled=menus.has_camera),
        Button("Done", menus.close, primary=True),
    )
    return sheet


def won(menus: Menus) -> Sheet:
    sheet, game, elapsed_s = menus.sheet(4.5, "You won!"), menus.state.game, menus.state.clock.elapsed_s
    bests = ", ".join(menus.history.bests)
    sheet.write(
        f"New record: {bests}" if bests else "Every card is home",
        sheet.row(0.38, gap=0).moved(0, -0.06 * sheet.unit_px),
        BODY,
        Tone.GOOD,
    )
    figures = {"Time": clock(elapsed_s), "Moves": str(len(game.steps))}
    if (score := game.score(elapsed_s)) is not None:
        figures["Score"] = points(score, game.rules.scoring)
    if known := menus.statistics:
        figures["Streak"] = str((known.draw_1 if game.rules.draw == 1 else known.draw_3).streak)
    names, values = (sheet.split(sheet.row(height, gap=0), *[1] * len(figures)) for height in (0.25, 0.38))
    for (name, value), upper, lower in zip(figures.items(), names, values, strict=True):
        sheet.write(name, upper, SMALL, Tone.QUIET)
        sheet.write(value, lower, FIGURE)
    buttons = [Button("New deal", menus.ask_for_deal, "new", primary=True)]
    if not menus.state.is_kiosk:
        buttons.append(Button("Statistics", partial(menus.open, statistics), "statistics"))
    sheet.buttons(sheet.row(0.75, gap=0.16), *buttons)
    streak = streak_words(menus) if game.daily else ""
    note = joined(origin(game), streak, "Won with help" if game.helped else "Won without help")
    sheet.write(note, sheet.row(0.38, gap=0).moved(0, 0.13 * sheet.unit_px), SMALL, Tone.QUIET)
    return sheet


def _daily_button(menus: Menus) -> Button:
    return Button("Daily deal", partial(menus.open, calendar), "calendar", enabled=menus.today is not None)


def _samples(menus: Menus, sheet: Sheet, name: str, option: Option) -> None:
    assert isinstance(option, Choice)
    buttons = (
        Button(
            label,
            partial(menus.configure, name, value),
            f"{name} {value}",
            chosen=value == getattr(menus.state.settings, name),
            style=Style.SAMPLE,
            id=f"{option.label}: {label}",
        )
        for value, label in option.labels.items()
    )
    sheet.buttons(sheet.row(1.48), *buttons)


def _option(menus: Menus, sheet: Sheet, box: Box, name: str, option: Option) -> None:
    place_option(sheet, box, option, getattr(menus.state.settings, name), partial(menus.configure, name))


def _paginate(options: dict[str, Option]) -> list[tuple[str, tuple[list[str], ...]]]:
    """Each page's section, and the names in each of its rows. A choice fills a row; others pair up."""
    sections: dict[str, list[list[str]]] = {}
    for name, option in options.items():
        rows = sections.setdefault(option.section, [])
        if rows and len(rows[-1]) == 1 and Choice not in (type(option), type(options[rows[-1][0]])):
            rows[-1].append(name)
        else:
            rows.append([name])
    del sections[NEW_GAME]
    return [
        (section, page)
        for section, rows in sections.items()
        for page in batched(rows, SETTINGS_ROWS, strict=False)
    ]
