"""What a calibration looks like while it runs, and when it is over."""

from math import ceil

from gesture_solitaire.calibration.guide import STEPS, Guide, Task
from gesture_solitaire.calibration.route import Place
from gesture_solitaire.calibration.trial import BEFORE, BOTH, OWN, SHIPPED, Outcome
from gesture_solitaire.table.geometry import Box
from gesture_solitaire.table.widgets import Tone
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.art.icons import icon
from gesture_solitaire.ui.controls import RIM
from gesture_solitaire.ui.hand_display import POSTURE_ICONS
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.ui.setup.form import CANCEL
from gesture_solitaire.ui.setup.page import Page
from gesture_solitaire.ui.setup.pictures import show_camera, show_shapes
from gesture_solitaire.vision.hand import Posture

AGAIN, KEEP = "again", "keep"
GIVE_UP_S = 20
"""A hand that is being measured cannot press Cancel, so it cancels by staying away for this long."""
WAYS = {Place.RIGHT: (1, 0), Place.LEFT: (-1, 0), Place.FAR: (0, -1), Place.NEAR: (0, 1)}
ENTRANTS = {
    SHIPPED: "Shipped templates",
    BEFORE: "Yours, as before",
    BOTH: "Yours and shipped",
    OWN: "Yours alone",
}


def guide_page(page: Page, guide: Guide, status: HandStatus, away_s: float = 0.0) -> None:
    step = guide.step
    if status.message:
        page.heading(
            "Waiting for the camera", "To use another one, cancel and choose Camera in the game's menu"
        )
    else:
        page.heading(step.request, step.detail)
    picture = page.box(0.4, 1.25, 5.4, 4.05)
    show_camera(page, picture, status, guide.target)
    if status.frame is not None:
        if step.task is Task.POSE and guide.target is None:
            _point_the_way(page, picture, WAYS[step.place])
        page.write(guide.advice, page.box(0.4, 5.36, 5.4, 0.44), 0.18, Tone.BAD)
        way_out = f"To cancel by hand, keep it out of the picture for {ceil(GIVE_UP_S - max(away_s, 0))} s"
        if step.task is not Task.CLEAR:
            page.write(way_out, page.box(0.4, 5.8, 5.4, 0.25), 0.15, Tone.QUIET)

    centre, radius_px = page.box(6.1, 1.25, 3.5, 1.4).centre, round(0.68 * page.unit_px)
    sign = "camera" if step.task is Task.CLEAR else POSTURE_ICONS[step.posture]
    page.sprites += [
        paint.centred(paint.disc(round(1.03 * radius_px), RIM), centre),
        paint.centred(paint.ring(radius_px, round(guide.progress * paint.RING_STEPS)), centre),
        paint.centred(icon(sign, round(0.75 * page.unit_px), paint.WHITE), centre),
    ]
    for top, posture, name in ((2.7, Posture.OPEN, "Open hand"), (3.75, Posture.CLOSED, "Fist")):
        page.write(name, page.box(6.1, top, 3.5, 0.28), 0.17, Tone.QUIET, align=0)
        shapes = [glimpse.shape(posture) for glimpse in guide.taken[posture]]
        refused = guide.refused if posture is step.posture else None
        show_shapes(page, page.box(6.1, top + 0.3, 3.5, 0.66), shapes, refused)
    for number, cell in enumerate(page.box(6.1, 5.0, 3.5, 0.1).columns(len(STEPS), 0.04 * page.unit_px)):
        page.plate(
            cell,
            paint.GREEN if number < guide.number else paint.WHITE if number == guide.number else paint.FAINT,
        )
    again, cancel = page.columns(page.box(6.1, 5.38, 3.5, 0.62), 2)
    page.button("Start again", AGAIN, again, enabled=guide.number > 0)
    page.button("Cancel", CANCEL, cancel)


def outcome_page(page: Page, outcome: Outcome, guide: Guide, problem: str) -> None:
    page.heading("Calibrated", outcome.summary)
    shapes = [glimpse.shape(posture) for posture in Posture for glimpse in guide.taken[posture]]
    show_shapes(page, page.box(1.0, 1.25, 8.0, 0.75), shapes, count=len(shapes))

    def row(top: float, cells: list[str], tone: Tone) -> None:
        page.write(cells[0], page.box(1.15, top, 3.2, 0.36), 0.19, tone, align=0)
        for cell, box in zip(cells[1:], page.columns(page.box(4.3, top, 4.6, 0.36), 5), strict=True):
            page.write(cell, box, 0.19, tone)

    row(
        2.2,
        [f"Correct in {outcome.frames} new frames", "Centre", "Wrist", "Circle", "Vote", "Margin"],
        Tone.QUIET,
    )
    for number, (name, mark) in enumerate(outcome.marks.items()):
        top, has_won = 2.6 + 0.4 * number, name == outcome.winner
        if has_won:
            page.plate(page.box(1.0, top, 8.0, 0.36), (30, 78, 61))
        figures = [f"{share:.0%}" for share in mark.accuracy.values()]
        row(top, [ENTRANTS[name], *figures, f"{mark.margin:.2f}"], Tone.GOOD if has_won else Tone.PLAIN)
    advice = "Try it: the pointer now follows your hand, and works these buttons as in the game."
    page.write(problem or advice, page.box(0.5, 4.25, 9.0, 0.5), 0.19, Tone.BAD if problem else Tone.PLAIN)
    cancel, keep, again = page.columns(page.box(1.0, 4.85, 8.0, 1.1), 3)
    page.button("Cancel", CANCEL, cancel, icon="close")
    page.button("Keep it", KEEP, keep, icon="check", primary=True)
    page.button("Start again", AGAIN, again, icon="restart")


def _point_the_way(page: Page, picture: Box, way: tuple[int, int]) -> None:
    (x, y), reach_px = picture.centre, 0.42 * picture.height
    start, end = ((x + share * reach_px * way[0], y + share * reach_px * way[1]) for share in (0.3, 1))
    page.sprites.append(paint.arrow(start, end, 0.13 * page.unit_px, paint.BLUE))
