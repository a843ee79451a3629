"""The workbench on a live camera. It shows the pointer's path in place of a game."""

from collections import deque
from dataclasses import replace
from itertools import pairwise
from math import inf

import pygame

from gesture_solitaire.app.pipeline import NoPicture
from gesture_solitaire.capture.camera import CONNECTING, Camera
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.library.pointer import HandPointer
from gesture_solitaire.library.sources import next_input
from gesture_solitaire.pointer import Action
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.vision.hand import Stage
from gesture_solitaire.widgets.geometry import Box, Point, clamp
from gesture_solitaire.widgets.sheet import Button, Sheet
from gesture_solitaire.workbench.bench import BAR_HEIGHT, Bench
from gesture_solitaire.workbench.grid import Exhibit
from gesture_solitaire.workbench.sprites import PLATE, label
from gesture_solitaire.workbench.tiles import Tile

TRAIL_POINTS = 45
FRAME_WAIT_S = 0.02
"""The window's events wait while the camera is waited for."""
BUTTON_WIDTH = 1.6
CLOSE = "Close"
POINTER = Tile(
    "Pointer", "Where the hand points in a window, after smoothing. Its path is gold while it presses."
)

type Trail = tuple[tuple[Point, bool], ...]
"""Places as shares of the window, and whether the pointer was pressed there."""


class LiveBench(Bench):
    """Give it frames with `see`. While it is frozen, the tracker goes on seeing them."""

    def __init__(self, pointer: HandPointer) -> None:
        self.pointer = pointer
        self.is_frozen = False
        self._trail: deque[tuple[Point, bool]] = deque(maxlen=TRAIL_POINTS)
        self._latest_action = ""
        self._exhibit = self._exhibit_of(CONNECTING.message)
        self._is_new = True
        super().__init__(POINTER, pointer.without)

    @property
    def exhibit(self) -> Exhibit:
        return replace(self._exhibit, is_running=not self.is_frozen)

    def see(self, item: Frame | NoPicture, remark: str = "") -> None:
        """The remark, such as that the camera is slow, is shown unless the tracker has one."""
        for event in self.pointer.process(item):
            if event.action is Action.CANCEL:
                self._trail.clear()
            else:
                self._trail.append((event.position, self.pointer.is_pressed))
            if event.action is not Action.MOVE:
                self._latest_action = f"{event.action} at {event.time_s:.1f} s"
        if not self.is_frozen:
            before, self._exhibit = self._exhibit, self._exhibit_of(self.pointer.trouble or remark)
            self._is_new |= (
                bool(before.stages or self._exhibit.stages) or before.message != self._exhibit.message
            )

    def advance(self, now_s: float) -> bool:
        is_new, self._is_new, self.next_due_s = self._is_new, False, inf
        return is_new

    def toggle_stage(self, stage: Stage) -> None:
        self.pointer.without.symmetric_difference_update({stage})
        self.is_frozen = False

    def fill_bar(self, sheet: Sheet, width: float) -> None:
        words, icon = ("Go on", "play") if self.is_frozen else ("Freeze", "pause")
        freeze = Button(words, self._toggle_frozen, icon, primary=True, id="Freeze")
        close = Button(CLOSE, self._close, "close", needs_hold=True, takes_rest=True)
        sheet.buttons(sheet.box(0, 0, 2 * BUTTON_WIDTH, BAR_HEIGHT), close, freeze, gap=0.1)

    def _exhibit_of(self, message: str) -> Exhibit:
        trail = tuple(self._trail)
        return Exhibit(
            self.pointer.stages,
            message,
            True,
            lambda box, unit_px: _path(trail, box, unit_px),
            POINTER.title,
            self._latest_action,
        )

    def _toggle_frozen(self) -> None:
        self.is_frozen = not self.is_frozen

    def _close(self) -> None:
        self.is_done = True


class CameraBench(LiveBench):
    """It has the camera to itself."""

    def __init__(self, pointer: HandPointer, camera: Camera) -> None:
        super().__init__(pointer)
        self._camera = camera

    def advance(self, now_s: float) -> bool:
        if item := next_input(self._camera, FRAME_WAIT_S, now_s):
            self.see(item, self._camera.status.message)
        is_new, self.next_due_s = super().advance(now_s), now_s
        return is_new


def _path(trail: Trail, box: Box, unit_px: int) -> list[Sprite]:
    if not trail:
        return [label("Show an open hand, and move it", box, unit_px)]
    inner = box.grown(-0.7 * unit_px)
    points = [
        (inner.x + clamp(x, 0, 1) * inner.width, inner.y + clamp(y, 0, 1) * inner.height)
        for (x, y), _ in trail
    ]
    colours = [paint.GOLD if is_pressed else paint.GREEN for _, is_pressed in trail]
    # Only the part of the tile that the path crosses is drawn.
    xs, ys = zip(*points, strict=True)
    crossed = pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(unit_px, unit_px)
    picture, corner = paint.blank(crossed.size, PLATE), pygame.Vector2(crossed.topleft)
    for index, (start, end) in enumerate(pairwise(points), 1):
        colour = pygame.Color(PLATE).lerp(colours[index], (index + 1) / len(points))
        pygame.draw.aaline(picture, colour, start - corner, end - corner, max(1, unit_px // 5))
    dot = paint.disc(round(0.5 * unit_px), colours[-1])
    return [(picture, crossed.topleft), paint.centred(dot, points[-1])]
