"""The score, the verdict and the buttons beside the cards."""

from functools import partial

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Scoring
from gesture_solitaire.klondike.solver.search import Verdict
from gesture_solitaire.pointer import Trigger
from gesture_solitaire.table import pages
from gesture_solitaire.table.captions import clock, joined, origin, points
from gesture_solitaire.table.effects import Request
from gesture_solitaire.table.hints import Hints
from gesture_solitaire.table.menus import Menus
from gesture_solitaire.table.state import GameState
from gesture_solitaire.widgets.sheet import BODY, FIGURE, FINE, Button, Panel, Sheet, Tone

GAP_WIDTHS = 0.08
THINK = "Stop and think"
VERDICTS = {
    Verdict.WINNABLE: ("Winnable", Tone.GOOD),
    Verdict.UNWINNABLE: ("Cannot be won", Tone.BAD),
    Verdict.UNKNOWN: ("Outcome unknown", Tone.QUIET),
}


def sidebar(state: GameState, hints: Hints, menus: Menus, may_think: bool) -> Panel:
    game, layout, playing = state.game, state.layout, not state.game.is_won
    sheet = Sheet(layout.card_px)
    _write_figures(sheet, state, hints, menus)
    undo = Button("Undo", state.undo, "undo", enabled=playing and game.can_undo)
    hint = Button("Hint", hints.ask, "hint", enabled=playing)
    if state.is_kiosk:
        rows = [[undo, hint, Button("New deal", menus.ask_for_deal, "new", needs_hold=state.is_under_way)]]
    else:
        rows = [
            [undo, Button("Redo", state.redo, "redo", enabled=playing and game.can_redo)],
            [hint, Button("Menu", partial(menus.open, pages.menu), "menu")],
            [Button("New game", partial(menus.open, pages.new_game), "new")],
        ]
    is_lost = state.settings.live_verdict and hints.verdict is Verdict.UNWINNABLE
    if is_lost and hints.advice.last_winnable is not None:
        rows[-1].insert(0, Button("Go back", hints.go_back, "rewind", primary=True))
    if state.settings.trigger is Trigger.DWELL and may_think:
        is_paused = state.is_resting_paused
        label, icon = ("Play on", "play") if is_paused else (THINK, "pause")
        toggle = partial(state.pause_resting, not is_paused)
        rows.append([Button(label, toggle, icon, chosen=is_paused, takes_rest=is_paused, id=THINK)])
    for box, row in zip(layout.button_rows(len(rows)), rows, strict=True):
        sheet.buttons(box, *row, gap=GAP_WIDTHS)
    if not (menus.has_camera or state.is_kiosk):
        sheet.buttons(
            layout.sidebar_row(-0.84, 0.74),
            Button("Demo", partial(menus.request, Request.DEMO), "play"),
            Button("Camera", partial(menus.request, Request.CAMERA), "camera", takes_rest=True),
            gap=GAP_WIDTHS,
        )
    return sheet.panel(layout.sidebar)


def _write_figures(sheet: Sheet, state: GameState, hints: Hints, menus: Menus) -> None:
    game, row, elapsed_s = state.counted, state.layout.sidebar_row, state.clock.elapsed_s
    figures = {"Time": clock(elapsed_s), "Moves": str(len(game.steps))}
    if (score := game.score(elapsed_s)) is not None:
        figures = {"Score": points(score, game.rules.scoring), **figures}
    names, values = (band.columns(len(figures), 0) for band in (row(0.12, 0.2), row(0.31, 0.3)))
    for (name, value), upper, lower in zip(figures.items(), names, values, strict=True):
        sheet.write(name, upper, FINE, Tone.QUIET)
        sheet.write(value, lower, FIGURE)
    lines = [
        joined(f"Deal {game.deal}", f"Draw {game.rules.draw}"),
        joined(origin(game), _balance(game, menus)),
    ]
    for index, line in enumerate(lines):
        sheet.write(line, row((0.66 if lines[1] else 0.72) + 0.2 * index, 0.2), FINE, Tone.QUIET)
    if state.settings.live_verdict:
        text, tone = VERDICTS[hints.verdict]
        if game.is_won:
            text, tone = "Won", Tone.ACCENT
        elif hints.verdict is Verdict.UNKNOWN and hints.advice.thinking:
            text = "Thinking…"
        sheet.write(text, row(1.08, 0.3), BODY, tone)


def _balance(game: Game, menus: Menus) -> str:
    """A game joins the statistics when it is won or given up."""
    if game.rules.scoring is not Scoring.VEGAS or not (known := menus.statistics):
        return ""
    total = known.draw_1.vegas_total + known.draw_3.vegas_total + (0 if game.is_won else game.score() or 0)
    return f"Balance {points(total, Scoring.VEGAS)}"
