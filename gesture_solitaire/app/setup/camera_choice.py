"""The first screen of a first run, and the game's Camera button: how to mount a camera, and which to use."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import inf

from gesture_solitaire.app.loop import Loop
from gesture_solitaire.app.setup.camera_address import ADDRESS, stream_at
from gesture_solitaire.app.setup.hand_form import HandForm
from gesture_solitaire.calibration.profiles import Profiles
from gesture_solitaire.capture.camera import Camera
from gesture_solitaire.capture.devices import Webcam, list_cameras
from gesture_solitaire.capture.source import Source
from gesture_solitaire.capture.stream import Stream
from gesture_solitaire.saved.store import Store
from gesture_solitaire.table.widgets import Tone
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.ui.setup.entry import Entry
from gesture_solitaire.ui.setup.form import CANCEL
from gesture_solitaire.ui.setup.page import Page, shortened
from gesture_solitaire.ui.setup.pictures import mounting, show_camera

PLAY, MOUSE, DEMO, PHONE, MORE = "play", "mouse", "demo", "phone", "more"
BY_MOUSE = ""
"""Stored in place of a camera's name."""
PLAYING = {DEMO: "Watch the demo", MOUSE: "Play by mouse", PLAY: "Play by hand"}
CALIBRATING = {CANCEL: "Cancel", PLAY: "Calibrate"}
LIST_EVERY_S = 2.0
SHOWN = 3
TIPS = (
    "Point the camera straight down at the table.",
    "A lamp arm or a pile of books can hold it.",
    "Even light and a plain surface work best.",
)
NO_CAMERA = "No camera was found. Plug one in, or use a phone."


@dataclass(frozen=True)
class Choice:
    camera: Camera | None
    """Open, and the caller's to close. None for play by mouse."""
    answer: str | None
    """The action that ended the screen. None if the window was closed."""


def choose_camera(
    loop: Loop, store: Store, camera: Camera | None, ways_on: Mapping[str, str] = PLAYING
) -> Choice:
    """It takes over `camera`, the one in use. Only Play and Play by mouse are remembered."""
    before = camera.source if camera else None
    is_first_run = camera is None and store.settings.camera_name is None
    form = CameraForm(loop, store, camera, ways_on if is_first_run else {CANCEL: "Cancel", **ways_on})
    address = ""
    try:
        loop.run(form)
        while form.answer == PHONE:
            form.answer = None
            loop.run(entry := Entry(ADDRESS, lambda typed: form.show(stream_at(typed)), address))
            address = entry.text  # kept so that a slip can be put right, and never stored
            loop.run(form)
        if form.answer == PLAY and form.camera:
            store.save_settings(replace(store.settings, camera_name=form.camera.source.remembered))
        elif form.answer == MOUSE:
            form.show(None)
            store.save_settings(replace(store.settings, camera_name=BY_MOUSE))
        elif form.answer != DEMO:  # after the demo, play goes on with the camera that was on show
            form.show(None if loop.is_closed else before)
    except BaseException:
        form.show(None)
        raise
    return Choice(form.camera, form.answer)


class CameraForm(HandForm):
    """One camera is open at a time: two on one USB hub can starve each other."""

    def __init__(self, loop: Loop, store: Store, camera: Camera | None, ways_on: Mapping[str, str]) -> None:
        super().__init__(camera, Profiles(store).chosen, store.settings)
        self._loop = loop
        self._ways_on = ways_on
        self._first = 0
        self._list(loop.now_s())

    @property
    def _has_phone(self) -> bool:
        return self.camera is not None and isinstance(self.camera.source, Stream)

    def show(self, source: Source | None) -> None:
        if self.camera and self.camera.source is source:
            return
        if self.camera:
            self.camera.close()
        self.watch(Camera(source, self._loop.now_s) if source else None)

    def advance(self, now_s: float) -> float:
        if self.is_done:
            return inf
        if now_s - self._listed_s >= LIST_EVERY_S:
            self._list(now_s)
        if self.camera is None and self._names:
            self.show(Webcam(self._names[0]))
        if self.camera is None:
            self.status = HandStatus(message=NO_CAMERA)
            return self._listed_s + LIST_EVERY_S
        return super().advance(now_s)

    def act(self, action: str) -> None:
        if action == MORE:
            self._first += SHOWN - 1
        elif action.startswith("camera "):
            name = action.removeprefix("camera ")
            if not (self.camera and self.camera.source.label == name):
                self.show(Webcam(name))
        else:
            self.answer = action

    def compose(self, page: Page) -> None:
        page.heading("Set up your camera", "Open your hand to point at a card. Make a fist to pick it up.")
        drawing = page.box(0.4, 1.25, 4.0, 2.8)
        page.sprites.append(paint.placed(mounting(paint.pixels(drawing)), drawing))
        page.write("40-60 cm", page.box(3.6, 2.2, 1.1, 0.3), 0.18, align=0)
        for row, tip in enumerate(TIPS):
            page.write(tip, page.box(0.4, 4.17 + 0.32 * row, 4.2, 0.3), 0.18, Tone.QUIET, align=0)

        show_camera(page, page.box(4.9, 1.25, 4.7, 2.85), self.status)
        if self.status.frame is not None:
            words, tone = "Hold your open hand under the camera to try it", Tone.PLAIN
            if self.status.message or self.status.hand:
                words, tone = (
                    self.status.message or "Your hand is seen",
                    Tone.BAD if self.status.message else Tone.GOOD,
                )
            page.write(words, page.box(4.9, 4.12, 4.7, 0.4), 0.17, tone)
        self._offer_cameras(page)

        cells = page.columns(page.box(0.4, 5.3, 9.2, 0.7), len(self._ways_on))
        is_live = self.status.frame is not None
        for (action, label), cell in zip(self._ways_on.items(), cells, strict=True):
            is_primary = action == (PLAY if self._names or self._has_phone else MOUSE)
            is_enabled = action != PLAY or is_live
            # The page invites trial fists, so whatever would cut the hand off takes a held one.
            page.button(
                label, action, cell, primary=is_primary, enabled=is_enabled, needs_hold=action == MOUSE
            )

    def _list(self, now_s: float) -> None:
        self._names, self._listed_s = [device.name for device in list_cameras()], now_s

    def _offer_cameras(self, page: Page) -> None:
        names, source = self._names, self.camera.source if self.camera else None
        if has_more := len(names) > SHOWN:
            names = [names[(self._first + step) % len(names)] for step in range(SHOWN - 1)]
        cells = page.box(4.9, 4.58, 4.7, 0.55).columns(len(names) + has_more + 1, 0.07 * page.unit_px)
        for name, cell in zip(names, cells, strict=False):
            is_chosen = source is not None and source.label == name
            label = shortened(name, 52 // len(cells))
            page.button(label, f"camera {name}", cell, chosen=is_chosen, needs_hold=not is_chosen)
        if has_more:
            page.button("More", MORE, cells[-2])
        page.button("Use a phone", PHONE, cells[-1], needs_keys=True, chosen=self._has_phone)
