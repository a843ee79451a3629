"""The game as an exhibit: the demo plays until a visitor raises a hand, and again once they have gone."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from math import dist

import pygame

from gesture_solitaire.app.app import App
from gesture_solitaire.app.demo import Demo
from gesture_solitaire.app.loop import Loop
from gesture_solitaire.app.pipeline import TrackingResult
from gesture_solitaire.app.recording import Opening
from gesture_solitaire.app.session import Session
from gesture_solitaire.app.tracking import Tracking
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.capture.camera import parse_source
from gesture_solitaire.capture.source import Source
from gesture_solitaire.klondike.advisor import Advisor
from gesture_solitaire.klondike.dealer import Order
from gesture_solitaire.klondike.difficulty import Difficulty
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.pointer import Action, CameraView, Device, PointerEvent, Trigger
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.saved.store import Store
from gesture_solitaire.screens.camera import BY_MOUSE
from gesture_solitaire.screens.demo import DemoScreen
from gesture_solitaire.screens.table import TableScreen
from gesture_solitaire.simulation.arm import Body
from gesture_solitaire.storage import player_folder
from gesture_solitaire.table.inputs import CameraFound, Key, Notice
from gesture_solitaire.ui import controls, paint
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.ui.hand_display import camera_picture
from gesture_solitaire.ui.sound import Sounds
from gesture_solitaire.ui.window import Window
from gesture_solitaire.widgets.sheet import BODY, TITLE, Sheet, Tone

OWNERS_CHOICES = (
    "felt",
    "back",
    "four_colour",
    "left_handed",
    "large_type",
    "reduced_motion",
    "sound",
    "mountings",
)
"""The other settings fit the game to one person, so visitors get the defaults."""
ARRIVAL_S, ARRIVAL_TRAVEL = 0.8, 0.02
"""A visitor's hand stays for longer than a passer-by's, and moves further, in windows, than a thing does."""
REMINDER_S, GONE_S = 5.0, 15.0
"""With no hand in view."""
IDLE_S = 120.0
"""With nothing played. It ends the visit of a mouse, and of whatever has been mistaken for a hand."""
REMINDER = "Show your hand to carry on, or the cards will be dealt for the next player."


class Kiosk:
    def __init__(self, app: App, advisor: Advisor) -> None:
        self.app = app
        self.screen: Invitation | Visit | None = None
        self._advisor = advisor

    def run(self) -> None:
        """Until the window is closed, which takes the keyboard."""
        app = self.app
        while not app.loop.is_closed:
            self.screen = invitation = Invitation(app)
            app.loop.run(invitation)
            if invitation.has_visitor:
                self.screen = Visit(app, self._advisor)
                app.loop.run(self.screen)
                app.tracking.restart()  # it has learnt the last visitor's skin, reach and shake


class Invitation(DemoScreen):
    def __init__(self, app: App) -> None:
        settings, self._view = app.store.settings, app.mounting.view or CameraView.DOWN
        demo = Demo(
            Order.of(settings.rules, Difficulty.EASY).at_once().deal,
            settings.draw,
            Body(self._view),
            settings.trigger,
        )
        opening = demo.opening(replace(settings, sound=False, move_captions=False), app.loop.window.size)
        self._session = session = Session(replace(opening, is_kiosk=True))
        super().__init__(TableScreen(app.loop.window, session, app.sounds), demo.track(session), way_out="")
        self.has_visitor = False
        self._status = app.tracking.status
        self._arrival: PointerEvent | None = None

    def handle(self, message: object) -> None:
        match message:
            case TrackingResult(events=events, status=status):
                self._status = status
                for event in events:
                    self._watch(event, is_seen=status.hand is not None)
            case Key() | PointerEvent(action=Action.PRESS, device=Device.MOUSE):
                self.is_done = self.has_visitor = True
            case _:
                super().handle(message)

    def draw(self, surface: pygame.Surface, now_s: float) -> bool:
        self._screen.overlay = self._banner()
        return super().draw(surface, now_s)

    def _watch(self, event: PointerEvent, is_seen: bool) -> None:
        if event.action is Action.CANCEL:
            self._arrival = None
        elif (first := self._arrival) is None:
            self._arrival = event
        elif is_seen and event.time_s - first.time_s >= ARRIVAL_S:
            self.has_visitor |= dist(event.position, first.position) >= ARRIVAL_TRAVEL
            self.is_done |= self.has_visitor

    def _banner(self) -> list[Sprite]:
        layout, status = self._session.table.layout, self._status
        unit, board = layout.card_px, layout.board
        sheet = Sheet(unit, origin=(board.centre[0] - 3.8 * unit, board.bottom - 1.62 * unit))
        where = "" if self._view is CameraView.FACING else " under the camera"
        heading, detail = "Raise a hand to play", f"Hold it open{where}, and give a little wave."
        if status.frame is None:
            heading, detail = "Click to play", status.message
        elif self._arrival:
            heading = "There you are!"
        left = 0.2 if status.frame is None else 2.0
        sheet.write(heading, sheet.box(left, 0.2, 7.4 - left, 0.7), 1.6 * TITLE, Tone.ACCENT)
        sheet.write(detail, sheet.box(left, 0.9, 7.4 - left, 0.44), BODY)
        sprites = controls.panel_sprites(sheet.panel(sheet.box(0, 0, 7.6, 1.5)), unit, None, paint.PANEL)
        if status.frame is not None:
            box = sheet.box(0.12, 0.12, 1.68, 1.26)
            sprites.append(paint.placed(camera_picture(status, paint.pixels(box)), box))
        return sprites


class Visit(TableScreen):
    """A fresh easy deal with the lesson. Nothing of it is saved."""

    def __init__(self, app: App, advisor: Advisor) -> None:
        settings = app.store.settings
        game = Game(
            advisor.winnable_deal(settings.rules, Difficulty.EASY), settings.rules, difficulty=Difficulty.EASY
        )
        session = Session(
            replace(Opening.of(game, settings, app.loop.window.size), is_kiosk=True), advisor=advisor
        )
        super().__init__(app.loop.window, session, app.sounds)
        self.table = session.table
        self.status = app.tracking.status
        self._game = self.table.game
        self._played_s = self._seen_s = app.loop.now_s()
        self._reminder = ""
        session.handle(CameraFound(app.tracking.is_live))

    def draw(self, surface: pygame.Surface, now_s: float) -> bool:
        if self.table.game is not self._game:
            self._game, self._played_s = self.table.game, now_s
        device = self.table.cursor.device
        if self.status.hand or device is Device.MOUSE or (device is None and self._game.can_undo):
            self._seen_s = now_s
        reminder = REMINDER if now_s - self._seen_s > REMINDER_S else ""
        if reminder != self._reminder:
            self._reminder = reminder
            self.handle(Notice(reminder, lasting=True))
        has_changed = super().draw(surface, now_s)
        self.is_done = now_s - self._seen_s > GONE_S or now_s - self._played_s > IDLE_S
        self.next_due_s = min(self.next_due_s, now_s + 1)
        return has_changed


def for_visitors(owner: Settings, draw: int | None = None, trigger: Trigger | None = None) -> Store:
    """It lives in memory."""
    store, chosen = Store(None), {name: getattr(owner, name) for name in OWNERS_CHOICES}
    settings = Settings(draw=draw or 1, difficulty=Difficulty.EASY, trigger=trigger or Trigger.FIST, **chosen)
    store.save_settings(settings)
    return store


@contextmanager
def open_kiosk(loop: Loop, store: Store, profile: Profile) -> Iterator[Kiosk]:
    """With no camera yet, and no standby."""
    with closing(Tracking(loop, store, profile)) as tracking, Advisor() as advisor:
        loop.window.set_full_screen(True)
        yield Kiosk(App(loop, store, tracking, Sounds()), advisor)


def exhibit(
    source: Source | None,
    draw: int | None,
    profile: Profile | None,
    view: CameraView | None,
    trigger: Trigger | None,
) -> None:
    with Window() as window:
        with Store(player_folder(), resume=False) as owner:
            source = source or parse_source(None if owner.camera == BY_MOUSE else owner.camera)
        with open_kiosk(
            Loop(window), for_visitors(owner.settings, draw, trigger), profile or Profile()
        ) as kiosk:
            kiosk.app.use_camera(source, view)
            kiosk.run()
