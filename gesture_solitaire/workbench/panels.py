"""The tracker's stages and signatures as titled tiles. `unit_px` is the height of a line of words."""

import cv2
import numpy as np
import pygame

from gesture_solitaire.images import Floats, Image
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.vision.matching import Match
from gesture_solitaire.vision.sighting import Sighting
from gesture_solitaire.widgets.geometry import Box
from gesture_solitaire.workbench.stages import DARK, FRACTION_BITS, POSTURES, STAGES, Bgr, stage_picture

TITLE_UNITS, GAP_UNITS = 1.6, 0.6
TEMPLATE: Bgr = (128, 140, 104)
GRID: Bgr = (40, 50, 22)
AXES = {"centre": (3.5, 1.0), "wrist": (5.0, 1.0), "circle": (1.0, 0.25)}
"""The top of each signature's scale and the step of its grid: palm radii, or for the rings a share."""


def rgb(colour: Bgr) -> tuple[int, int, int]:
    return colour[::-1]


def stages_height(width_px: float, unit_px: int) -> float:
    return (width_px + GAP_UNITS * unit_px) / len(STAGES) + (TITLE_UNITS - GAP_UNITS) * unit_px


def stage_sprites(sighting: Sighting | None, row: Box, unit_px: int, age_s: float = 0) -> list[Sprite]:
    sprites: list[Sprite] = []
    for name, cell in zip(STAGES, row.columns(len(STAGES), GAP_UNITS * unit_px), strict=True):
        head, body = split(cell, unit_px)
        picture = surface_of(stage_picture(name, sighting, min(paint.pixels(body)))) if sighting else None
        words = f"{name}, {age_s:.2f} s ago" if age_s and not sprites else name
        sprites += [title(words, head, round(0.86 * unit_px)), *tile(picture, body, unit_px)]
    return sprites


def signature_sprites(sighting: Sighting | None, row: Box, unit_px: int) -> list[Sprite]:
    sprites = []
    size_px = round(0.86 * unit_px)
    for name, cell in zip(AXES, row.columns(len(AXES), GAP_UNITS * unit_px), strict=True):
        head, body = split(cell, unit_px)
        match = sighting.matches[name] if sighting else None
        plot = surface_of(_plot(match, *AXES[name], paint.pixels(body), unit_px)) if match else None
        sprites += [title(f"{name.title()} signature", head, size_px), *tile(plot, body, unit_px)]
        if match is None:
            sprites.append(title("No hand to measure", body, size_px, paint.FAINT, align=0.5))
        else:
            verdict = f"{match.posture}, error {match.error:.2f}"
            sprites.append(title(verdict, head, size_px, rgb(POSTURES[match.posture]), align=1))
            key = Box(body.x, body.y, body.width - 0.5 * unit_px, TITLE_UNITS * unit_px)
            sprites.append(title("— nearest template", key, round(0.75 * unit_px), rgb(TEMPLATE), align=1))
    return sprites


def split(cell: Box, unit_px: int) -> tuple[Box, Box]:
    """The room for a title, and the rest."""
    head = Box(cell.x, cell.y, cell.width, TITLE_UNITS * unit_px)
    return head, Box(cell.x, head.bottom, cell.width, 0).reaching(cell.bottom)


def title(words: str, box: Box, size_px: int, colour: paint.Colour = paint.QUIET, align: float = 0) -> Sprite:
    box = box.grown(-0.25 * size_px)
    return paint.placed(paint.text(words, size_px, colour, round(box.width)), box, align)


def tile(picture: pygame.Surface | None, box: Box, unit_px: int) -> list[Sprite]:
    """A picture in the middle of a dark plate. It is not used again, as its corners are cut."""
    corner_px = round(0.4 * unit_px)
    plate = paint.placed(paint.plate(paint.pixels(box), corner_px, rgb(DARK)), box)
    return [plate, paint.placed(paint.round_corners(picture, corner_px), box)] if picture else [plate]


def surface_of(picture: Image) -> pygame.Surface:
    return pygame.image.frombuffer(
        cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA).data, picture.shape[1::-1], "BGRA"
    )


def _plot(match: Match, top: float, step: float, size: tuple[int, int], unit_px: int) -> Image:
    width, height = size
    picture = cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), size, DARK, cv2.FILLED)
    margin = 0.5 * unit_px

    def draw(values: Floats, colour: Bgr, line_px: float) -> None:
        across = np.linspace(margin, width - margin, len(values))
        down = height - margin - values / top * (height - 2 * margin)
        points = (np.column_stack([across, down]) * (1 << FRACTION_BITS)).astype(np.int32)
        cv2.polylines(picture, [points], False, colour, max(1, round(line_px)), cv2.LINE_AA, FRACTION_BITS)

    for level in np.arange(0, top + step / 4, step):
        draw(np.array([level, level]), GRID, unit_px / 24)
    draw(match.fitted, TEMPLATE, unit_px / 9)
    draw(match.signature, POSTURES[match.posture], unit_px / 9)
    return picture
