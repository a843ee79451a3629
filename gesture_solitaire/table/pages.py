"""What each panel says and offers."""

from collections.abc import Callable

from gesture_solitaire.klondike.deals import FIRST_DEAL, LAST_DEAL
from gesture_solitaire.klondike.rules import Scoring
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.saved.statistics import Summary
from gesture_solitaire.table.captions import clock, points
from gesture_solitaire.table.effects import Request
from gesture_solitaire.table.inputs import Tallied
from gesture_solitaire.table.match import Match
from gesture_solitaire.table.sheet import Sheet
from gesture_solitaire.table.widgets import Button, Command, Page, Tone

BACK = Button("Back", Command.CLOSE, icon="close")
SWITCHES = {
    "winnable_only": "Deal only winnable games",
    "live_verdict": "Say if the game can be won",
    "auto_home": "Send safe cards home",
    "sound": "Sound",
    "four_colour": "Four-colour deck",
    "left_handed": "Left-handed layout",
    "reduced_motion": "Reduce motion",
    "full_screen": "Full screen",
    "dwell": "Keep still instead of a fist",
    "show_camera": "Show the camera's picture",
}
SCORINGS = {
    Scoring.STANDARD: "Points for each card played, turned up or sent home.",
    Scoring.TIMED: "As standard, but time costs points and a fast win earns them.",
    Scoring.VEGAS: "$52 a deal, $5 a card home. One pass through the stock, or three at draw 3.",
    Scoring.NONE: "Only the time and the moves are counted.",
}
HELP = (
    ("", "Hand", "Hand", "Mouse", "Keys"),
    ("Point", "Open hand", "Move", "Move", "Arrows"),
    ("Pick up, drop", "Close, carry, open", "Rest, carry, rest", "Drag", "Space, or 1-7, W, F"),
    ("Send to best place", "Quick squeeze", "-", "Click", "Enter"),
    ("Turn the stock", "Fist; hold for more", "Rest on it", "Click; hold for more", "D"),
    ("Undo, redo, hint", "Fist on the button", "Rest on the button", "Click the button", "Z, Y, H"),
    ("New game, menu", "Fist on the button", "Rest on the button", "Click the button", "N, Esc"),
)
"""The hand has two columns, of which one is shown: with a fist, and keeping still."""
FIGURES: dict[str, Callable[[Summary], object]] = {
    "Played": lambda s: s.played,
    "Won": lambda s: f"{s.won}  ({s.won / s.played:.0%})" if s.played else 0,
    "Winning streak": lambda s: s.streak,
    "Best streak": lambda s: s.best_streak,
    "Fastest win": lambda s: s.fastest_win_s and clock(s.fastest_win_s),
    "Fewest moves": lambda s: s.fewest_moves,
    "Best score": lambda s: s.best_scores.get(Scoring.STANDARD),
    "Best timed score": lambda s: s.best_scores.get(Scoring.TIMED),
    "Vegas total": lambda s: points(s.vegas_total, Scoring.VEGAS) if Scoring.VEGAS in s.best_scores else None,
}


def menu(unit_px: int) -> Sheet:
    sheet = Sheet(unit_px, 7.2, "Gesture Solitaire")
    sheet.buttons(
        1.15,
        [
            Button("New game", Command.OPEN, Page.NEW_GAME, "new"),
            Button("Settings", Command.OPEN, Page.SETTINGS, "settings"),
            Button("Statistics", Command.OPEN, Page.STATISTICS, "statistics"),
            Button("Help", Command.OPEN, Page.HELP, "help"),
        ],
    )
    sheet.buttons(
        1.15,
        [
            Button("Camera", Command.REQUEST, Request.CAMERA, "camera"),
            Button("Calibrate", Command.REQUEST, Request.CALIBRATE, "calibrate"),
            Button("Demo", Command.REQUEST, Request.DEMO, "play"),
            Button("Quit", Command.REQUEST, Request.QUIT, "quit", needs_hold=True),
        ],
    )
    sheet.buttons(0.75, [Button("Back to the game", Command.CLOSE, primary=True)], gap=0.25)
    return sheet


def new_game(unit_px: int, match: Match, by_fist: bool) -> Sheet:
    settings, at_stake = match.settings, match.is_under_way
    sheet = Sheet(unit_px, 7.2, "New game")
    draws = [Button(f"Draw {n}", Command.SET_DRAW, str(n), chosen=settings.draw == n) for n in (1, 3)]
    sheet.buttons(0.75, draws)
    names = {scoring: scoring.capitalize() for scoring in Scoring} | {Scoring.NONE: "No score"}
    sheet.buttons(
        0.75, [Button(names[s], Command.SET_SCORING, s, chosen=settings.scoring is s) for s in Scoring]
    )
    note = "A new deal counts this game as lost." if at_stake else "The rules apply from the next deal."
    note += " Hold your fist until the ring is full." * (at_stake and by_fist)
    sheet.write(sheet.row(0.3)[0], SCORINGS[settings.scoring], 0.16)
    sheet.write(sheet.row(0.3, gap=0)[0], note, 0.16, Tone.QUIET)
    sheet.buttons(
        1.15,
        [
            Button("New deal", Command.NEW_DEAL, icon="new", primary=True, needs_hold=at_stake),
            Button("Restart this deal", Command.RESTART, icon="restart", needs_hold=at_stake),
            Button("Deal by number", Command.OPEN, Page.DEAL_NUMBER, "step"),
            BACK,
        ],
    )
    return sheet


def deal_number(unit_px: int, typed: str, at_stake: bool) -> Sheet:
    sheet = Sheet(unit_px, 6.4, "Deal by number")
    prompt = f"{FIRST_DEAL} to {LAST_DEAL}"
    sheet.write(
        sheet.row(0.6, gap=0)[0], typed or prompt, *((0.4, Tone.PLAIN) if typed else (0.2, Tone.QUIET))
    )
    for digits in ("12345", "67890"):
        sheet.buttons(0.9, [Button(digit, Command.TYPE, digit) for digit in digits])
    play = Button(
        "Play", Command.PLAY_TYPED, "", "play", enabled=bool(typed), primary=True, needs_hold=at_stake
    )
    sheet.buttons(
        0.75, [play, Button("Delete", Command.TYPE, "", "undo", enabled=bool(typed)), BACK], gap=0.25
    )
    return sheet


def settings(unit_px: int, chosen: Settings) -> Sheet:
    sheet = Sheet(unit_px, 7.8, "Settings")
    switches = [
        Button(text, Command.TOGGLE, name, chosen=getattr(chosen, name)) for name, text in SWITCHES.items()
    ]
    for index in range(0, len(switches), 2):
        sheet.buttons(0.68, switches[index : index + 2])
    sheet.buttons(0.7, [Button("Done", Command.CLOSE, primary=True)], gap=0.2)
    return sheet


def statistics(unit_px: int, tally: Tallied | None) -> Sheet:
    sheet = Sheet(unit_px, 6.0, "Statistics")
    summaries = (tally.draw_1, tally.draw_3) if tally else (None, None)
    for box, heading in zip(sheet.row(0.4, 1.3, 1, 1, gap=0)[1:], ("Draw 1", "Draw 3"), strict=True):
        sheet.write(box, heading, tone=Tone.QUIET, align=1)
    for name, figure in FIGURES.items():
        first, *cells = sheet.row(0.37, 1.3, 1, 1, gap=0)
        sheet.write(first, name, tone=Tone.QUIET, align=0)
        for box, summary in zip(cells, summaries, strict=True):
            value = figure(summary) if summary else None
            sheet.write(box, "-" if value is None else str(value), 0.2, align=1)
    sheet.buttons(0.75, [Button("Done", Command.CLOSE, primary=True)], gap=0.2)
    return sheet


def how_to_play(unit_px: int, dwell: bool, has_camera: bool) -> Sheet:
    sheet = Sheet(unit_px, 7.8, "How to play")
    aim = (
        "Send every card home, Ace to King in its suit. Build the seven piles downwards in alternating "
        "colours. Only a King may start an empty pile."
    )
    sheet.write(sheet.row(0.6, gap=0)[0], aim)
    for index, (name, by_fist, by_resting, *others) in enumerate(HELP):
        row = name, by_resting if dwell else by_fist, *others
        cells = sheet.row(0.4, 1, 1, 1, 1, gap=0 if index else 0.15)
        for column, (box, text) in enumerate(zip(cells, row, strict=True)):
            tone = Tone.ACCENT if index == 0 else Tone.QUIET if column == 0 else Tone.PLAIN
            sheet.write(box, text, 0.17, tone, align=0)
    lesson = Button("Take the lesson", Command.START_LESSON, icon="open_hand", enabled=has_camera)
    sheet.buttons(0.75, [lesson, Button("Done", Command.CLOSE, primary=True)], gap=0.25)
    return sheet


def won(unit_px: int, match: Match, tally: Tallied | None) -> Sheet:
    game = match.game
    sheet = Sheet(unit_px, 4.5, "You won!")
    figures = {"Time": clock(match.elapsed_s), "Moves": str(len(game.steps))}
    if (score := game.score(match.elapsed_s)) is not None:
        figures["Score"] = points(score, game.rules.scoring)
    if tally:
        figures["Streak"] = str((tally.draw_1 if game.rules.draw == 1 else tally.draw_3).streak)
    shares = [1] * len(figures)
    for box, name in zip(sheet.row(0.25, *shares, gap=0), figures, strict=True):
        sheet.write(box, name, 0.14, Tone.QUIET)
    for box, value in zip(sheet.row(0.38, *shares, gap=0), figures.values(), strict=True):
        sheet.write(box, value, 0.26)
    again = Button("New deal", Command.NEW_DEAL, icon="new", primary=True)
    sheet.buttons(0.75, [again, Button("Statistics", Command.OPEN, Page.STATISTICS, "statistics")], gap=0.16)
    return sheet
