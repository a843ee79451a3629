"""The score, the verdict and the buttons beside the cards."""

from functools import partial

from gesture_solitaire.klondike.solver.search import Verdict
from gesture_solitaire.table import pages
from gesture_solitaire.table.captions import SEPARATOR, clock, points
from gesture_solitaire.table.effects import Request
from gesture_solitaire.table.hints import Hints
from gesture_solitaire.table.menus import Menus
from gesture_solitaire.table.state import GameState
from gesture_solitaire.widgets.sheet import Button, Panel, Sheet, Tone

GAP_WIDTHS = 0.08
VERDICTS = {
    Verdict.WINNABLE: ("Winnable", Tone.GOOD),
    Verdict.UNWINNABLE: ("Cannot be won", Tone.BAD),
    Verdict.UNKNOWN: ("Outcome unknown", Tone.QUIET),
}


def sidebar(state: GameState, hints: Hints, menus: Menus) -> Panel:
    game, layout, playing = state.game, state.layout, not state.game.is_won
    sheet = Sheet(layout.card_px)
    _write_figures(sheet, state, hints)
    rows = [
        [
            Button("Undo", state.undo, "undo", enabled=playing and game.can_undo),
            Button("Redo", state.redo, "redo", enabled=playing and game.can_redo),
        ],
        [
            Button("Hint", hints.ask, "hint", enabled=playing),
            Button("Menu", partial(menus.open, pages.menu), "menu"),
        ],
        [Button("New game", partial(menus.open, pages.new_game), "new")],
    ]
    is_lost = state.settings.live_verdict and hints.verdict is Verdict.UNWINNABLE
    if is_lost and hints.advice.last_winnable is not None:
        rows[2].insert(0, Button("Go back", hints.go_back, "rewind", primary=True))
    for box, row in zip(layout.button_rows, rows, strict=True):
        sheet.buttons(box, *row, gap=GAP_WIDTHS)
    if not menus.has_camera:
        sheet.buttons(
            layout.sidebar_row(-0.84, 0.74),
            Button("Demo", partial(menus.request, Request.DEMO), "play"),
            Button("Camera", partial(menus.request, Request.CAMERA), "camera"),
            gap=GAP_WIDTHS,
        )
    return sheet.panel(layout.sidebar)


def _write_figures(sheet: Sheet, state: GameState, hints: Hints) -> None:
    game, row, elapsed_s = state.game, state.layout.sidebar_row, state.clock.elapsed_s
    figures = {"Time": clock(elapsed_s), "Moves": str(len(game.steps))}
    if (score := game.score(elapsed_s)) is not None:
        figures = {"Score": points(score, game.rules.scoring), **figures}
    names, values = (band.columns(len(figures), 0) for band in (row(0.16, 0.2), row(0.36, 0.3)))
    for (name, value), upper, lower in zip(figures.items(), names, values, strict=True):
        sheet.write(name, upper, 0.125, Tone.QUIET)
        sheet.write(value, lower, 0.22)
    sheet.write(f"Deal {game.deal}{SEPARATOR}Draw {game.rules.draw}", row(0.72, 0.2), 0.125, Tone.QUIET)
    if state.settings.live_verdict:
        text, tone = VERDICTS[hints.verdict]
        if game.is_won:
            text, tone = "Won", Tone.ACCENT
        elif hints.verdict is Verdict.UNKNOWN and hints.advice.thinking:
            text = "Thinking…"
        sheet.write(text, row(1.02, 0.32), 0.18, tone)
