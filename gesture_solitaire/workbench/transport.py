"""The row of buttons under the workbench, and the timeline beside them."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from gesture_solitaire.table.geometry import Box, Point, clamp
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.art.icons import icon
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.workbench.deck import Deck
from gesture_solitaire.workbench.panels import title

FILL, MARKED_FILL = (30, 78, 61), (44, 104, 80)
LEAP_S = 5.0


@dataclass(frozen=True)
class Control:
    label: str
    keys: tuple[str, ...]
    act: Callable[[Deck], None]


RESTART = Control("Start", ("home",), lambda deck: deck.seek(0))
BACK = Control("Back", ("left", ","), lambda deck: deck.step(-1))
PLAY = Control("Play", ("space", "return"), Deck.toggle)
STEP = Control("Step", ("right", "."), lambda deck: deck.step(1))
SLOWER = Control("Slower", ("down", "-"), lambda deck: deck.change_speed(-1))
FASTER = Control("Faster", ("up", "=", "+"), lambda deck: deck.change_speed(1))
CONTROLS = (
    *(BUTTONS := (RESTART, BACK, PLAY, STEP, SLOWER, FASTER)),
    Control("", ("page up",), lambda deck: deck.seek(deck.still.time_s - LEAP_S)),
    Control("", ("page down",), lambda deck: deck.seek(deck.still.time_s + LEAP_S)),
    Control("", ("end",), lambda deck: deck.seek(float("inf"))),
)
KEYS = {key: control for control in CONTROLS for key in control.keys}
ICONS = {RESTART: "restart", BACK: "step", PLAY: "play", STEP: "step"}


class Transport:
    def __init__(self, row: Box, unit_px: int) -> None:
        self._unit_px = unit_px
        cells = Box(row.x, row.y, 29 * unit_px, row.height).columns(len(BUTTONS) + 1, 0.3 * unit_px)
        self._speed = cells.pop(BUTTONS.index(FASTER))
        self._buttons = dict(zip(BUTTONS, cells, strict=True))
        self._clock = Box(row.right - 7.5 * unit_px, row.y, 7.5 * unit_px, row.height)
        left = cells[-1].right + 1.4 * unit_px
        self.timeline = Box(left, row.y, max(1, self._clock.x - 0.8 * unit_px - left), row.height)

    def control_at(self, point: Point) -> Control | None:
        return next((control for control, box in self._buttons.items() if box.holds(point)), None)

    def share_at(self, point: Point) -> float:
        return clamp((point[0] - self.timeline.x) / self.timeline.width, 0, 1)

    def sprites(self, deck: Deck, marked: Control | None, dragged_share: float | None) -> list[Sprite]:
        unit, time_s = self._unit_px, deck.time_s
        sprites = []
        for control, box in self._buttons.items():
            fill = paint.GOLD if control is PLAY else MARKED_FILL if control is marked else FILL
            sprites.append(paint.placed(paint.plate(paint.pixels(box), unit // 2, fill), box))
            sprites.append(paint.placed(self._face(control, deck), box))
        speed = f"{deck.speed:g}" if deck.speed >= 1 else f"1/{1 / deck.speed:g}"
        clock = f"{_minutes(time_s)} / {_minutes(deck.duration_s)}"
        share = min(1, time_s / deck.duration_s) if deck.duration_s > 0 else 0
        return [
            *sprites,
            title(f"{speed}\N{MULTIPLICATION SIGN}", self._speed, unit, paint.WHITE, align=0.5),
            title(clock, self._clock, round(0.9 * unit)),
            *self._timeline(share, share if dragged_share is None else dragged_share),
        ]

    def _face(self, control: Control, deck: Deck) -> pygame.Surface:
        size_px = round(1.3 * self._unit_px)
        if control is PLAY:
            return icon("pause" if deck.is_playing else "play", size_px, paint.INK)
        if control in ICONS:
            return pygame.transform.flip(icon(ICONS[control], size_px, paint.WHITE), control is BACK, False)
        return paint.text(control.label, round(0.8 * self._unit_px))

    def _timeline(self, played: float, knob: float) -> list[Sprite]:
        line, thickness = self.timeline, max(2, round(0.35 * self._unit_px))
        sprites = []
        for share, colour in ((1, FILL), (played, paint.GOLD)):
            bar = paint.round_corners(paint.blank((share * line.width, thickness), colour), thickness)
            sprites.append(paint.placed(bar, line, 0))
        at = line.x + knob * line.width, line.centre[1]
        return [*sprites, paint.centred(paint.disc(round(0.5 * self._unit_px), paint.WHITE), at)]


def _minutes(time_s: float) -> str:
    minutes, tenths = divmod(round(10 * time_s), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
