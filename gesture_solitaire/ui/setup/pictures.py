"""The camera's picture at full size, the player's silhouettes, and the drawing of how to mount a camera."""

from functools import lru_cache

import cv2
import numpy as np
import pygame

from gesture_solitaire.calibration.profile import Shape
from gesture_solitaire.images import Floats, Point
from gesture_solitaire.table.geometry import Box, Size
from gesture_solitaire.table.widgets import Tone
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.art.vector import part, render
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.ui.setup.page import WELL, Page

MOUNTING_UNITS = (200, 140)
RING_SHARE = 0.1


def show_camera(page: Page, box: Box, status: HandStatus, ring: Point | None = None) -> None:
    """As the player sees the table. `ring` is a place in the frame to mark. With no frame, it says why."""
    page.plate(box)
    if status.frame is None:
        page.write(status.message, box.grown(-0.3 * page.unit_px), 0.2, Tone.QUIET)
    else:
        page.sprites.append(paint.placed(_live(status, paint.pixels(box), ring, page.unit_px), box))


def show_shapes(
    page: Page, row: Box, shapes: list[Shape], refused: Shape | None = None, count: int = 5
) -> None:
    """A row of tiles. One that is being turned down shows in red, in the next free tile."""
    tiles = [(shape, paint.GREEN if shape.posture == "open" else paint.GOLD) for shape in shapes]
    tiles += [(refused, paint.RED)] if refused else []
    for index, cell in enumerate(row.columns(count, 0.06 * page.unit_px)):
        page.plate(cell)
        if index < len(tiles):
            page.sprites.append(paint.placed(_tile(*tiles[index], int(min(cell.width, cell.height))), cell))


@lru_cache(maxsize=1)
def mounting(size: Size) -> pygame.Surface:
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
