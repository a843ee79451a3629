"""The first screen of a first run, and the game's Camera button: how to mount a camera, and which to use."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from gesture_solitaire.app.app import App
from gesture_solitaire.capture.devices import Webcam, list_cameras
from gesture_solitaire.capture.stream import Stream
from gesture_solitaire.pointer import CameraView, Trigger
from gesture_solitaire.saved.settings import EASE
from gesture_solitaire.screens.camera_address import ADDRESS
from gesture_solitaire.screens.ease import EaseForm
from gesture_solitaire.screens.form import CANCEL, Form
from gesture_solitaire.screens.text_entry import TextEntry
from gesture_solitaire.table.wording import TRIGGER_WORDS, VIEW_WORDS
from gesture_solitaire.ui.form_page import FormPage, shortened
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.widgets.sheet import Button, Style, Tone
lazy from gesture_solitaire.screens.watch import WatchScreen

PLAY, MOUSE, DEMO, PHONE, WATCH = "play", "mouse", "demo", "phone", "watch"
BY_MOUSE = ""
"""Stored in place of a camera's name."""
PLAYING = {EASE: EASE, DEMO: "Watch the demo", MOUSE: "Play by mouse", PLAY: "Play by hand"}
CALIBRATING = {CANCEL: "Cancel", PLAY: "Calibrate"}
LIST_EVERY_S = 2.0
SHOWN = 3
VIEWS = CameraView.FACING, CameraView.DOWN
NO_CAMERA = "No camera was found. Plug one in, or use a phone."


def choose_camera(app: App, exits: Mapping[str, str] = PLAYING, view: CameraView | None = None) -> str | None:
    """Returns the answer of the button that ended it. Only Play and Play by mouse are remembered.

    A `view` is given to whichever camera is opened.
    """
    store, tracking, before = app.store, app.tracking, app.tracking.source
    is_first_run = before is None and store.camera is None
    form, address = CameraForm(app, exits if is_first_run else {CANCEL: "Cancel", **exits}, view), ""
    app.loop.run(form)
    while form.answer in (PHONE, EASE, WATCH) and not app.loop.is_closed:
        if form.answer == EASE:
            app.loop.run(EaseForm(app))
        elif form.answer == WATCH:
            app.loop.run(WatchScreen(app))
        else:
            entry = TextEntry(app, ADDRESS, lambda typed: app.use_camera(Stream(typed), view), address)
            app.loop.run(entry)
            address = entry.text  # kept so that a slip can be put right
        app.loop.run(form)
    if form.answer == PLAY and tracking.source:
        store.save_settings(replace(store.settings, camera_name=tracking.source.remembered))
    elif form.answer == MOUSE:
        tracking.use_camera(None)
        store.save_settings(replace(store.settings, camera_name=BY_MOUSE))
    elif form.answer == CANCEL:
        tracking.use_camera(before)
    return form.answer


class CameraForm(Form):
    takes_rest = True

    def __init__(self, app: App, exits: Mapping[str, str], view: CameraView | None) -> None:
        super().__init__(app)
        self._asked_view = view
        self._exits = exits
        self._first_shown = 0
        self._list_cameras()

    def tick(self, now_s: float) -> None:
        if now_s - self._listed_s >= LIST_EVERY_S:
            self._list_cameras()

    def compose(self, page: FormPage) -> None:
        source = self.app.tracking.source
        status = self.status if source else HandStatus(message=NO_CAMERA)
        view = self.app.mounting.view or status.view or CameraView.FACING
        trigger = self.pressing.trigger
        also = "" if trigger is Trigger.DWELL else " Here, resting on a button works too."
        page.heading("Set up your camera", TRIGGER_WORDS[trigger].summary + also)
        page.camera(page.box(4.9, 1.25, 4.7, 2.85), status)
        if status.frame is not None:
            words, tone = VIEW_WORDS[view].show, Tone.PLAIN
            if status.message:
                words, tone = status.message, Tone.BAD
            elif status.pointer:
                words, tone = "Your hand is seen", Tone.GOOD
            page.write(words, page.box(4.9, 4.12, 3.3, 0.44), 0.17, tone)
        page.buttons(page.box(4.9, 4.58, 4.7, 0.55), *self._camera_buttons(), gap=0.07)

        usual = PLAY if self._names or isinstance(source, Stream) else MOUSE
        exits = (
            self.exit_button(
                label,
                answer,
                primary=answer == usual,
                enabled=answer != PLAY or status.frame is not None,
                needs_hold=answer == MOUSE,  # the page invites trial fists, and this would cut the hand off
            )
            for answer, label in self._exits.items()
        )
        page.buttons(page.box(0.4, 5.3, 9.2, 0.7), *exits)
        self._offer_views(page, view)
        if status.frame is not None:
            page.buttons(
                page.box(8.25, 4.15, 1.35, 0.38), self.exit_button("What it sees", WATCH, needs_hold=True)
            )

    def _offer_views(self, page: FormPage, view: CameraView) -> None:
        """Each of these can turn the pointer round, so a hand must hold it."""
        app, mounting = self.app, self.app.mounting
        button = partial(Button, enabled=app.tracking.source is not None, needs_hold=True)
        for each, cell in zip(VIEWS, page.split(page.box(0.4, 1.25, 4.1, 1.4), 1, 1), strict=True):
            page.mounting(cell, each)
        views = (
            button(VIEW_WORDS[each].name, partial(app.choose_view, each), chosen=each is view)
            for each in VIEWS
        )
        page.buttons(page.box(0.4, 2.72, 4.1, 0.6), *views)
        guess = partial(app.choose_view, None if mounting.view else view)
        flip = partial(app.remount, replace(mounting, flipped=not mounting.flipped))
        reach = app.tracking.profile.reach
        is_measured = reach is not None and reach.view in (None, view)
        page.buttons(
            page.box(0.4, 3.44, 4.1, 0.6),
            button("Automatic", guess, chosen=mounting.view is None, style=Style.SWITCH),
            button(
                "Mirror",
                flip,
                chosen=self.status.mirrored,
                style=Style.SWITCH,
                enabled=bool(app.tracking.source) and not is_measured,
            ),
        )
        for row, tip in enumerate(VIEW_WORDS[view].tips):
            page.write(tip, page.box(0.4, 4.2 + 0.32 * row, 4.3, 0.3), 0.17, Tone.QUIET, align=0)

    def _list_cameras(self) -> None:
        self._names, self._listed_s = [device.name for device in list_cameras()], self.app.loop.now_s()
        if self._names and self.app.tracking.source is None:
            self._use(self._names[0])

    def _use(self, name: str) -> None:
        tracking = self.app.tracking
        if not (tracking.source and tracking.source.label == name):
            self.app.use_camera(Webcam(name), self._asked_view)
            self.status = tracking.status

    def _show_more(self) -> None:
        self._first_shown += SHOWN - 1

    def _camera_buttons(self) -> list[Button]:
        names, source = self._names, self.app.tracking.source
        others = [self.exit_button("Use a phone", PHONE, needs_keys=True, chosen=isinstance(source, Stream))]
        if len(names) > SHOWN:
            names = [names[(self._first_shown + step) % len(names)] for step in range(SHOWN - 1)]
            others.insert(0, Button("More", self._show_more))
        letters, chosen = 52 // (len(names) + len(others)), source and source.label
        cameras = (
            Button(
                shortened(name, letters),
                partial(self._use, name),
                chosen=name == chosen,
                needs_hold=name != chosen,
                id=f"camera {name}",
            )
            for name in names
        )
        return [*cameras, *others]
