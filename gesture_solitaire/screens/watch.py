"""The workbench inside the game, where it answers "why does it not see my hand?"."""

from gesture_solitaire.app.app import App
from gesture_solitaire.app.loop import FRAME_S
from gesture_solitaire.app.pipeline import NoPicture, TrackingResult
from gesture_solitaire.app.tuning import tuning_for
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.library.pointer import HandPointer
from gesture_solitaire.pointer import Action, PointerEvent
from gesture_solitaire.table.inputs import Key, Shown
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.ui.hand_display import cursor_sprites
from gesture_solitaire.widgets.controller import Controller
from gesture_solitaire.widgets.offer import Targets
from gesture_solitaire.widgets.sheet import Button
from gesture_solitaire.workbench.live import CLOSE, LiveBench


class WatchScreen(LiveBench):
    """It has a tracker of its own, so that no switch reaches the game or strands a player on this screen.

    The game's hand and trigger work the Close button alone, since people make trial fists everywhere here.
    """

    def __init__(self, app: App) -> None:
        tracking, self._app, self._way_out = app.tracking, app, Controller()
        tuning = tuning_for(app.store.settings, tracking.source)
        super().__init__(HandPointer(tracking.profile, tuning=tuning))
        if tracking.status.frame is None:
            self.see(NoPicture(app.loop.now_s(), tracking.status.message))

    @property
    def focused(self) -> Button | None:
        return self._way_out.cursor.focused or super().focused

    def handle(self, message: object) -> None:
        if self.is_done:
            return
        match message:
            case Shown(by_hand, time_s):
                self._way_out.enter(by_hand, time_s)
            case TrackingResult(item, events, status):
                if isinstance(item, Frame | NoPicture):
                    self.see(item, status.message)
                for event in events:
                    self._way_out.point(event, event.time_s)
            case Key(name, time_s) if self._way_out.press_switch(name, time_s):
                pass
            case PointerEvent(Action.MOVE | Action.CANCEL):  # a mouse may dwell too
                self._way_out.point(message, message.time_s)
                super().handle(message)
            case _:
                super().handle(message)

    def advance(self, now_s: float) -> bool:
        way_out, buttons = self._way_out, [button for button in self.bar.buttons if button.label == CLOSE]
        way_out.offer(
            Targets(self.size, self.widget_px, buttons, pressing=self._app.store.settings.pressing), now_s
        )
        way_out.tick(now_s)
        super().advance(now_s)
        self.next_due_s = now_s + FRAME_S if way_out.cursor.ring else way_out.next_due_s
        return True

    def overlay(self, now_s: float) -> list[Sprite]:
        return cursor_sprites(self._way_out.cursor, self._app.tracking.status, self.widget_px, now_s)
