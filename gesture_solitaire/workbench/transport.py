"""A replay's buttons, and the timeline beside them."""

from functools import partial

from gesture_solitaire.ui import paint
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.ui.controls import FILL
from gesture_solitaire.widgets.geometry import Box, Point, clamp
from gesture_solitaire.widgets.offer import Area
from gesture_solitaire.widgets.sheet import Button, Sheet, Tone
from gesture_solitaire.workbench.bench import BAR_HEIGHT
from gesture_solitaire.workbench.playback import SPEEDS, Playback

BUTTONS_WIDTH, SPEED_WIDTH, CLOCK_WIDTH = 3.3, 2.0, 1.8


class Transport(Area):
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self.timeline = Box(0, 0, 1, 1)
        self._dragged_share: float | None = None

    def fill(self, sheet: Sheet, width: float) -> None:
        playback, left = self._playback, BUTTONS_WIDTH + SPEED_WIDTH + 0.5
        self.timeline = sheet.box(left, 0, max(0.1, width - left - CLOCK_WIDTH - 0.2), BAR_HEIGHT)
        sheet.buttons(
            sheet.box(0, 0, BUTTONS_WIDTH, BAR_HEIGHT),
            Button("", partial(playback.seek, 0), "restart", shortcuts=("home",), id="Start"),
            Button("", partial(playback.step, -1), "step_back", shortcuts=("left", ","), id="Back"),
            Button("", playback.toggle, "pause" if playback.is_playing else "play", primary=True, id="Play"),
            Button("", partial(playback.step, 1), "step", shortcuts=("right", "."), id="Step"),
            gap=0.06,
        )
        speed = f"{playback.speed:g}" if playback.speed >= 1 else f"1/{1 / playback.speed:g}"
        sheet.stepper(
            sheet.box(BUTTONS_WIDTH + 0.2, 0, SPEED_WIDTH, BAR_HEIGHT),
            "Speed",
            f"{speed}\N{MULTIPLICATION SIGN}",
            playback.change_speed,
            (playback.speed == SPEEDS[0], playback.speed == SPEEDS[-1]),
        )
        clock = f"{_minutes(playback.time_s)} / {_minutes(playback.duration_s)}"
        box = sheet.box(width - CLOCK_WIDTH, 0, CLOCK_WIDTH, BAR_HEIGHT)
        sheet.write(clock, box, 0.19, Tone.QUIET, align=0)

    def timeline_sprites(self) -> list[Sprite]:
        playback, line, thickness = self._playback, self.timeline, max(2, round(0.14 * self.timeline.height))
        played = min(1, playback.time_s / playback.duration_s) if playback.duration_s > 0 else 0
        sprites = []
        for share, colour in ((1, FILL), (played, paint.GOLD)):
            bar = paint.round_corners(paint.blank((share * line.width, thickness), colour), thickness)
            sprites.append(paint.placed(bar, line, 0))
        knob = played if self._dragged_share is None else self._dragged_share
        at = line.x + knob * line.width, line.centre[1]
        return [*sprites, paint.centred(paint.disc(round(0.2 * line.height), paint.WHITE), at)]

    @property
    def is_dragging(self) -> bool:
        return self._dragged_share is not None

    def hover(self, at: Point | None, by_hand: bool) -> None:
        if at and self.is_dragging:
            self._drag_to(at)

    def press(self, at: Point, by_hand: bool) -> None:
        if self.timeline.grown(0.4 * self.timeline.height).holds(at):
            self._drag_to(at)

    def release(self, at: Point, by_hand: bool) -> bool:
        if self._dragged_share is not None:
            self._playback.seek(self._dragged_share * self._playback.duration_s)
        return False

    def let_go(self) -> None:
        self._dragged_share = None

    def _drag_to(self, at: Point) -> None:
        self._dragged_share = clamp((at[0] - self.timeline.x) / self.timeline.width, 0, 1)


def _minutes(time_s: float) -> str:
    minutes, tenths = divmod(round(10 * time_s), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
