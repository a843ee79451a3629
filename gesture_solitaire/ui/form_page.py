"""A page that fills the window: a sheet of words and buttons, over pictures of the camera and the hand."""

from functools import lru_cache

import cv2
import numpy as np
import pygame

from gesture_solitaire.calibration.profile import Shape
from gesture_solitaire.images import Floats, Point
from gesture_solitaire.ui import controls, paint
from gesture_solitaire.ui.art.felt import felt
from gesture_solitaire.ui.art.vector import part, render
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.widgets.elements import Panel, Tone
from gesture_solitaire.widgets.geometry import Box, Size
from gesture_solitaire.widgets.sheet import Sheet

WIDTH, HEIGHT = 10.0, 6.3
"""In card widths. `box` measures from the corner of an area of this size, centred in the window."""
WELL = (8, 24, 19)
MOUNTING_UNITS = (200, 140)
RING_SHARE = 0.1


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

    def plate(self, box: Box, colour: paint.Colour = WELL) -> None:
        self.sprites.append(
            paint.placed(paint.plate(paint.pixels(box), round(0.1 * self.unit_px), colour), box)
        )

    def mounting(self, box: Box) -> None:
        """The drawing of how to mount a camera."""
        self.sprites.append(paint.placed(_mounting(paint.pixels(box)), box))

    def camera(self, box: Box, status: HandStatus, ring: Point | None = None) -> None:
        """As the player sees the desk. `ring` is a place in the frame to mark. With no frame, it says why."""
        self.plate(box)
        if status.frame is None:
            self.write(status.message, box.grown(-0.3 * self.unit_px), 0.2, Tone.QUIET)
        else:
            self.sprites.append(paint.placed(_live(status, paint.pixels(box), ring, self.unit_px), box))

    def silhouettes(
        self, row: Box, shapes: list[Shape], refused: Shape | None = None, count: int = 5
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


@lru_cache(maxsize=1)
def _mounting(size: Size) -> pygame.Surface:
    return render(part("mounting"), MOUNTING_UNITS, size, {})


@lru_cache(maxsize=32)
def _tile(shape: Shape, colour: tuple[int, int, int], side_px: int) -> pygame.Surface:
    soft = cv2.GaussianBlur(shape.mask[8:112, 12:116], (0, 0), 1.0)
    cover = 2 * (cv2.resize(soft, (side_px, side_px)).clip(64, 191) - 64)
    pixels = np.dstack([np.full((side_px, side_px, 3), colour, np.uint8), cover])
    return pygame.image.frombytes(pixels.tobytes(), (side_px, side_px), "RGBA")


@lru_cache(maxsize=1)
def _live(status: HandStatus, room: Size, ring: Point | None, unit_px: int) -> pygame.Surface:
    assert status.frame is not None
    place, size = _placement(status, room)
    pixels = np.rot90(status.frame, status.quarter_turns)[:, :: -1 if status.mirrored else 1]
    pixels = cv2.resize(pixels, size)
    line_px = max(2, round(0.025 * unit_px))
    if ring:
        centre = (place @ (*ring, 1)).round().astype(int).tolist()
        for colour, width_px in ((WELL, 3 * line_px), (paint.BLUE, 2 * line_px)):
            cv2.circle(pixels, centre, round(RING_SHARE * min(size)), colour[::-1], width_px, cv2.LINE_AA)
    if status.hand and len(status.hand.outline) > 2:
        outline = cv2.transform(status.hand.outline[None], place).round().astype(np.int32)
        cv2.polylines(pixels, [outline], True, paint.WHITE[::-1], line_px, cv2.LINE_AA)
    picture = pygame.image.frombuffer(cv2.cvtColor(pixels, cv2.COLOR_BGR2BGRA).data, size, "BGRA")
    return paint.round_corners(picture, round(0.1 * unit_px))


def _placement(status: HandStatus, room: Size) -> tuple[Floats, Size]:
    """The affine map from the frame to its turned, mirrored and scaled picture, and that picture's size."""
    assert status.frame is not None
    sides = np.array(status.frame.shape[1::-1])
    turn = np.linalg.matrix_power([[0, 1], [-1, 0]], status.quarter_turns)
    turn[0] *= -1 if status.mirrored else 1
    turned = abs(turn @ sides)
    scale = min(room / turned)
    width, height = np.maximum(turned * scale, 1).round().astype(int).tolist()
    return scale * np.column_stack([turn, (turned - turn @ sides) / 2]), (width, height)
