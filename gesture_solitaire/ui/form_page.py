"""A page that fills the window: a sheet of words and buttons, over pictures of the camera and the hand."""

from functools import lru_cache

import cv2
import numpy as np
import pygame

from gesture_solitaire.calibration.profile import StoredShape
from gesture_solitaire.images import Point
from gesture_solitaire.pointer import CameraView
from gesture_solitaire.ui import controls, paint
from gesture_solitaire.ui.art.felt import felt
from gesture_solitaire.ui.art.vector import part, render
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.ui.hand_display import BACKDROP, camera_picture
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.widgets.geometry import Box, Size
from gesture_solitaire.widgets.sheet import Panel, Sheet, Tone

WIDTH, HEIGHT = 10.0, 6.3
"""In card widths. `box` measures from the corner of an area of this size, centred in the window."""
MOUNTING_UNITS = (200, 140)


class FormPage(Sheet):
    def __init__(self, size: Size) -> None:
        unit = max(8, int(min(size[0] / WIDTH, size[1] / HEIGHT)))
        super().__init__(unit, WIDTH, origin=((size[0] - WIDTH * unit) / 2, (size[1] - HEIGHT * unit) / 2))
        self.size = size
        self._backing = self.box(0.1, 0.1, WIDTH - 0.2, HEIGHT - 0.2)
        self.sprites: list[Sprite] = [
            (felt(size), (0, 0)),
            *controls.backing_sprites(self._backing, unit, paint.PANEL),
        ]

    @property
    def whole(self) -> Panel:
        return self.panel(self._backing)

    def heading(self, title: str, detail: str) -> None:
        self.title = title
        self.write(title, self.box(0.4, 0.25, 9.2, 0.55), 0.4, Tone.ACCENT)
        self.write(detail, self.box(0.4, 0.8, 9.2, 0.3), 0.2)

    def plate(self, box: Box, colour: paint.Colour = BACKDROP) -> None:
        self.sprites.append(
            paint.placed(paint.plate(paint.pixels(box), round(0.1 * self.unit_px), colour), box)
        )

    def mounting(self, box: Box, view: CameraView) -> None:
        """The drawing of how the camera stands."""
        self.sprites.append(paint.placed(_mounting(view, paint.pixels(box)), box))

    def camera(self, box: Box, status: HandStatus, ring: Point | None = None) -> None:
        """As the player sees things. `ring` is a place in the frame to mark. With no frame, it says why."""
        self.plate(box)
        if status.frame is None:
            self.write(status.message, box.grown(-0.3 * self.unit_px), 0.2, Tone.QUIET)
        else:
            self.sprites.append(paint.placed(camera_picture(status, paint.pixels(box), ring=ring), box))

    def silhouettes(
        self, row: Box, shapes: list[StoredShape], refused: StoredShape | None = None, count: int = 5
    ) -> None:
        """A row of tiles. One that is being turned down shows in red, in the next free tile."""
        tiles = [(shape, paint.GREEN if shape.posture == "open" else paint.GOLD) for shape in shapes]
        tiles += [(refused, paint.RED)] if refused else []
        for index, cell in enumerate(row.columns(count, 0.06 * self.unit_px)):
            self.plate(cell)
            if index < len(tiles):
                self.sprites.append(
                    paint.placed(_tile(*tiles[index], int(min(cell.width, cell.height))), cell)
                )


def shortened(name: str, letters: int = 32) -> str:
    return name if len(name) <= letters else f"{name[: letters - 3]}..."


@lru_cache(maxsize=2)
def _mounting(view: CameraView, size: Size) -> pygame.Surface:
    return render(part("facing" if view is CameraView.FACING else "mounting"), MOUNTING_UNITS, size, {})


@lru_cache(maxsize=32)
def _tile(shape: StoredShape, colour: tuple[int, int, int], side_px: int) -> pygame.Surface:
    soft = cv2.GaussianBlur(shape.mask[8:112, 12:116], (0, 0), 1.0)
    cover = 2 * (cv2.resize(soft, (side_px, side_px)).clip(64, 191) - 64)
    pixels = np.dstack([np.full((side_px, side_px, 3), colour, np.uint8), cover])
    return pygame.image.frombytes(pixels.tobytes(), (side_px, side_px), "RGBA")
