"""The score, the verdict and the buttons beside the cards."""

from dataclasses import replace

from gesture_solitaire.klondike.solver.search import Verdict
from gesture_solitaire.table.captions import SEPARATOR, clock, points
from gesture_solitaire.table.counsel import Counsel
from gesture_solitaire.table.effects import Request
from gesture_solitaire.table.geometry import Box
from gesture_solitaire.table.layout import Layout
from gesture_solitaire.table.match import Match
from gesture_solitaire.table.widgets import LEAST_TEXT_PX, Button, Command, Label, Page, Panel, Tone

GAP_WIDTHS = 0.08
VERDICTS = {
    Verdict.WINNABLE: ("Winnable", Tone.GOOD),
    Verdict.UNWINNABLE: ("Cannot be won", Tone.BAD),
    Verdict.UNKNOWN: ("Outcome unknown", Tone.QUIET),
}


def sidebar(layout: Layout, match: Match, counsel: Counsel, offers_demo: bool) -> Panel:
    game, playing = match.game, not match.game.is_won
    rows = [
        [
            Button("Undo", Command.UNDO, icon="undo", enabled=playing and game.can_undo),
            Button("Redo", Command.REDO, icon="redo", enabled=playing and game.can_redo),
        ],
        [
            Button("Hint", Command.HINT, icon="hint", enabled=playing),
            Button("Menu", Command.OPEN, Page.MENU, "menu"),
        ],
        [Button("New game", Command.OPEN, Page.NEW_GAME, "new")],
    ]
    is_lost = match.settings.live_verdict and counsel.verdict is Verdict.UNWINNABLE
    if is_lost and counsel.advice.last_winnable is not None:
        rows[2].insert(0, Button("Go back", Command.GO_BACK, icon="rewind", primary=True))
    boxes = layout.button_rows
    if offers_demo:
        demo = Button("Demo", Command.REQUEST, Request.DEMO, "play")
        rows.append([demo, Button("Camera", Command.REQUEST, Request.CAMERA, "camera")])
        boxes.append(layout.sidebar_row(-0.84, 0.74))
    buttons = (
        replace(button, box=box)
        for row, whole in zip(rows, boxes, strict=True)
        for button, box in zip(row, whole.columns(len(row), GAP_WIDTHS * layout.card_px), strict=True)
    )
    return Panel(layout.sidebar, tuple(_labels(layout, match, counsel)), tuple(buttons))


def _labels(layout: Layout, match: Match, counsel: Counsel) -> list[Label]:
    game = match.game

    def label(text: str, box: Box, size_widths: float, tone: Tone = Tone.QUIET) -> Label:
        return Label(text, box, max(LEAST_TEXT_PX, round(size_widths * layout.card_px)), tone)

    figures = {"Time": clock(match.elapsed_s), "Moves": str(len(game.steps))}
    if (score := game.score(match.elapsed_s)) is not None:
        figures = {"Score": points(score, game.rules.scoring), **figures}
    names, values = (
        layout.sidebar_row(*band).columns(len(figures), 0) for band in ((0.16, 0.2), (0.36, 0.3))
    )
    labels = [label(name, box, 0.125) for name, box in zip(figures, names, strict=True)]
    labels += [
        label(value, box, 0.22, Tone.PLAIN) for value, box in zip(figures.values(), values, strict=True)
    ]
    deal = f"Deal {game.deal}{SEPARATOR}Draw {game.rules.draw}"
    labels.append(label(deal, layout.sidebar_row(0.72, 0.2), 0.125))
    if match.settings.live_verdict:
        text, tone = VERDICTS[counsel.verdict]
        if game.is_won:
            text, tone = "Won", Tone.ACCENT
        elif counsel.verdict is Verdict.UNKNOWN and counsel.advice.thinking:
            text = "Thinking…"
        labels.append(label(text, layout.sidebar_row(1.02, 0.32), 0.18, tone))
    return labels
