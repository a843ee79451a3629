"""The first screen of a first run, and the game's Camera button: how to mount a camera, and which to use."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from gesture_solitaire.app.app import App
from gesture_solitaire.capture.devices import Webcam, list_cameras
from gesture_solitaire.capture.stream import Stream
from gesture_solitaire.screens.camera_address import ADDRESS
from gesture_solitaire.screens.form import CANCEL, Form
from gesture_solitaire.screens.text_entry import TextEntry
from gesture_solitaire.ui.form_page import FormPage, shortened
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.widgets.sheet import Button, Tone

PLAY, MOUSE, DEMO, PHONE = "play", "mouse", "demo", "phone"
BY_MOUSE = ""
"""Stored in place of a camera's name."""
PLAYING = {DEMO: "Watch the demo", MOUSE: "Play by mouse", PLAY: "Play by hand"}
CALIBRATING = {CANCEL: "Cancel", PLAY: "Calibrate"}
LIST_EVERY_S = 2.0
SHOWN = 3
TIPS = (
    "Point the camera straight down at the desk.",
    "A lamp arm or a pile of books can hold it.",
    "Even light and a plain surface work best.",
)
NO_CAMERA = "No camera was found. Plug one in, or use a phone."


def choose_camera(app: App, exits: Mapping[str, str] = PLAYING) -> str | None:
    """Returns the answer of the button that ended it. Only Play and Play by mouse are remembered."""
    store, tracking, before = app.store, app.tracking, app.tracking.source
    is_first_run = before is None and store.camera is None
    form, address = CameraForm(app, exits if is_first_run else {CANCEL: "Cancel", **exits}), ""
    app.loop.run(form)
    while form.answer == PHONE and not app.loop.is_closed:
        entry = TextEntry(app, ADDRESS, lambda typed: tracking.use_camera(Stream(typed)), address)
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
    def __init__(self, app: App, exits: Mapping[str, str]) -> None:
        super().__init__(app)
        self._exits = exits
        self._first_shown = 0
        self._list_cameras()

    def tick(self, now_s: float) -> None:
        if now_s - self._listed_s >= LIST_EVERY_S:
            self._list_cameras()

    def compose(self, page: FormPage) -> None:
        source = self.app.tracking.source
        status = self.status if source else HandStatus(message=NO_CAMERA)
        page.heading("Set up your camera", "Open your hand to point at a card. Make a fist to pick it up.")
        page.mounting(page.box(0.4, 1.25, 4.0, 2.8))
        page.write("40-60 cm", page.box(3.6, 2.2, 1.1, 0.3), 0.18, align=0)
        for row, tip in enumerate(TIPS):
            page.write(tip, page.box(0.4, 4.17 + 0.32 * row, 4.2, 0.3), 0.18, Tone.QUIET, align=0)

        page.camera(page.box(4.9, 1.25, 4.7, 2.85), status)
        if status.frame is not None:
            words, tone = "Hold your open hand under the camera to try it", Tone.PLAIN
            if status.message:
                words, tone = status.message, Tone.BAD
            elif status.hand:
                words, tone = "Your hand is seen", Tone.GOOD
            page.write(words, page.box(4.9, 4.12, 4.7, 0.4), 0.17, tone)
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

    def _list_cameras(self) -> None:
        self._names, self._listed_s = [device.name for device in list_cameras()], self.app.loop.now_s()
        if self._names and self.app.tracking.source is None:
            self._use(self._names[0])

    def _use(self, name: str) -> None:
        tracking = self.app.tracking
        if not (tracking.source and tracking.source.label == name):
            tracking.use_camera(Webcam(name))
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
