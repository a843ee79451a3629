"""A calibration: the guide through its poses, and then its scores, with the new profile on trial."""

from dataclasses import replace
from math import ceil, inf

from gesture_solitaire.app.app import App
from gesture_solitaire.app.pipeline import TrackingResult
from gesture_solitaire.app.tuning import tuning_for
from gesture_solitaire.calibration.guide import Guide, Task
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.calibration.route import Station
from gesture_solitaire.calibration.trial import BEFORE, BOTH, GRIP, OWN, SHIPPED, Outcome
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.errors import UserError
from gesture_solitaire.gestures.tremor import STEADY_RADII
from gesture_solitaire.pointer import CameraView, Trigger
from gesture_solitaire.screens.form import CANCEL, Form
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.art.vector import icon
from gesture_solitaire.ui.controls import FILL, RIM
from gesture_solitaire.ui.form_page import FormPage
from gesture_solitaire.ui.hand_display import POSTURE_ICONS
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.widgets.geometry import Box
from gesture_solitaire.widgets.sheet import Button, Tone

FINISHED, AGAIN, KEEP = "finished", "again", "keep"
GIVE_UP_S = 20
"""A hand that is being measured cannot press Cancel, so it cancels by staying away for this long."""
WAYS = {Station.RIGHT: (1, 0), Station.LEFT: (-1, 0), Station.FAR: (0, -1), Station.NEAR: (0, 1)}
ENTRANTS = {
    SHIPPED: "Shipped templates",
    BEFORE: "Yours, as before",
    BOTH: "Yours and shipped",
    OWN: "Yours alone",
    GRIP: "Your own two shapes",
}


def guide_player(app: App, profiles: Profiles, base: Profile) -> Outcome | None:
    """Guide the player through a calibration that adds to `base`. None if they did not keep it."""
    before = app.tracking.profile
    while True:
        guide = Guide(base, tuning_for(app.store.settings, app.tracking.source))
        app.loop.run(GuideForm(app, guide))
        if guide.outcome is None:
            return None
        app.tracking.use_profile(guide.outcome.profile)
        app.loop.run(form := OutcomeForm(app, guide, guide.outcome, profiles))
        if form.answer == KEEP:
            return guide.outcome
        app.tracking.use_profile(before)
        if form.answer != AGAIN:
            return None


class GuideForm(Form):
    """The hand is being measured here, so it does not point."""

    def __init__(self, app: App, guide: Guide) -> None:
        super().__init__(app)
        self.guide = guide
        self._hand_seen_s = inf
        self._away_s = 0.0

    def track(self, result: TrackingResult) -> None:
        guide, frame, number = self.guide, result.input, self.guide.number
        if not isinstance(frame, Frame):
            self.status, self._hand_seen_s = result.status, inf
            return
        if self.app.loop.backlog > 1:  # a slow machine skips frames rather than fall behind
            return
        guide.update(frame)
        turned = (
            (reach.quarter_turns, reach.mirrored)
            if (reach := guide.reach)
            else (0, guide.view is CameraView.FACING)
        )
        self.status = HandStatus(guide.hand, frame.bgr, "", *turned)
        # Each step ends with a sound, for a player who is looking at their hand.
        if self.app.store.settings.sound and (guide.outcome or guide.number > number):
            self.app.sounds.play("hint" if guide.outcome else "home")
        self._hand_seen_s = frame.time_s if guide.hand else min(self._hand_seen_s, frame.time_s)
        self._away_s = frame.time_s - self._hand_seen_s
        if guide.outcome or self._away_s >= GIVE_UP_S:
            self.finish(FINISHED if guide.outcome else CANCEL)

    def compose(self, page: FormPage) -> None:
        guide, status = self.guide, self.status
        step = guide.step
        if status.frame is None and status.message:
            page.heading(
                "Waiting for the camera", "To use another one, cancel and choose Camera in the game's menu"
            )
        else:
            page.heading(*guide.words)
        picture = page.box(0.4, 1.25, 5.4, 4.05)
        page.camera(picture, status, guide.target)
        if status.frame is not None:
            if step.task is Task.POSE and guide.target is None and step.place in WAYS:
                _point_the_way(page, picture, WAYS[step.place])
            page.write(guide.advice, page.box(0.4, 5.36, 5.4, 0.44), 0.18, Tone.BAD)
            way_out = f"To cancel by hand, keep it out of the picture for {ceil(GIVE_UP_S - self._away_s)} s"
            page.write(way_out, page.box(0.4, 5.8, 5.4, 0.25), 0.15, Tone.QUIET)

        centre, radius_px = page.box(6.1, 1.25, 3.5, 1.4).centre, round(0.68 * page.unit_px)
        page.sprites += [
            paint.centred(paint.disc(round(1.03 * radius_px), RIM), centre),
            paint.centred(paint.ring(radius_px, round(guide.progress * paint.RING_STEPS)), centre),
            paint.centred(icon(POSTURE_ICONS[step.posture], round(0.75 * page.unit_px), paint.WHITE), centre),
        ]
        for top, posture, name in ((2.7, Posture.OPEN, "Open hand"), (3.75, Posture.CLOSED, "Fist")):
            if not any(each.posture is posture for each in guide.steps):
                continue
            page.write(name, page.box(6.1, top, 3.5, 0.28), 0.17, Tone.QUIET, align=0)
            shapes = [sample.shape(posture) for sample in guide.taken[posture]]
            refused = guide.refused if posture is step.posture else None
            page.silhouettes(page.box(6.1, top + 0.3, 3.5, 0.66), shapes, refused)
        for number, cell in enumerate(
            page.box(6.1, 5.0, 3.5, 0.1).columns(len(guide.steps), 0.04 * page.unit_px)
        ):
            page.plate(
                cell,
                paint.GREEN
                if number < guide.number
                else paint.WHITE
                if number == guide.number
                else paint.FAINT,
            )
        again = Button("Start again", guide.restart, enabled=guide.number > 0)
        page.buttons(page.box(6.1, 5.38, 3.5, 0.62), again, self.exit_button("Cancel", CANCEL))


class OutcomeForm(Form):
    """Nothing is stored before Keep is pressed here."""

    takes_rest = True

    def __init__(self, app: App, guide: Guide, outcome: Outcome, profiles: Profiles) -> None:
        super().__init__(app)
        self._guide = guide
        self._outcome = outcome
        self._profiles = profiles
        self._problem = ""

    def compose(self, page: FormPage) -> None:
        guide, outcome, problem = self._guide, self._outcome, self._problem
        page.heading("Calibrated", outcome.summary)
        shapes = [sample.shape(posture) for posture in Posture for sample in guide.taken[posture]]
        page.silhouettes(page.box(1.0, 1.25, 8.0, 0.75), shapes, count=len(shapes))

        def row(top: float, cells: list[str], tone: Tone) -> None:
            page.write(cells[0], page.box(1.15, top, 3.2, 0.36), 0.19, tone, align=0)
            for cell, box in zip(cells[1:], page.box(4.3, top, 4.6, 0.36).columns(5, 0), strict=True):
                page.write(cell, box, 0.19, tone)

        if outcome.marks:
            headings = [
                f"Correct in {outcome.frames} new frames",
                "Centre",
                "Wrist",
                "Circle",
                "Vote",
                "Margin",
            ]
            row(2.05, headings, Tone.QUIET)
        for number, (name, mark) in enumerate(outcome.marks.items()):
            top, has_won = 2.4 + 0.37 * number, name == outcome.winner
            if has_won:
                page.plate(page.box(1.0, top, 8.0, 0.36), FILL)
            figures = [f"{share:.0%}" for share in mark.accuracy.values()]
            row(top, [ENTRANTS[name], *figures, f"{mark.margin:.2f}"], Tone.GOOD if has_won else Tone.PLAIN)
        is_shaky = outcome.profile.tremor_radii > STEADY_RADII
        advice = f"Try it: the pointer now follows your hand{', with the shake taken out' * is_shaky}."
        page.write(
            problem or advice, page.box(0.5, 4.25, 9.0, 0.5), 0.19, Tone.BAD if problem else Tone.PLAIN
        )
        page.buttons(
            page.box(1.0, 4.85, 8.0, 1.1),
            self.exit_button("Cancel", CANCEL, icon="close"),
            Button("Keep it", self._keep, "check", primary=True),
            self.exit_button("Start again", AGAIN, icon="restart"),
        )

    def _keep(self) -> None:
        try:
            self._profiles.save(self._outcome.profile)
            self._profiles.choose(self._outcome.profile.name)
            if self._outcome.needs_resting:
                self.app.store.save_settings(replace(self.app.store.settings, trigger=Trigger.DWELL))
            self.finish(KEEP)
        except UserError as error:
            self._problem = str(error)


def _point_the_way(page: FormPage, picture: Box, way: tuple[int, int]) -> None:
    (x, y), reach_px = picture.centre, 0.42 * picture.height
    start, end = ((x + share * reach_px * way[0], y + share * reach_px * way[1]) for share in (0.3, 1))
    page.sprites.append(paint.arrow(start, end, 0.13 * page.unit_px, paint.BLUE))
