"""What the tiles are drawn with: words, and OpenCV's pictures as sprites."""

from functools import lru_cache

import cv2
import pygame

from gesture_solitaire.images import Image
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.vision.hand import Posture
from gesture_solitaire.widgets.geometry import Box
from gesture_solitaire.workbench import pictures

PLATE = pictures.DARK[::-1]
GRID = (38, 53, 60)
COLOURS = {posture: pictures.POSTURES[posture][::-1] for posture in Posture}
CORNER_PX = 6

text = lru_cache(maxsize=512)(paint.fitted_text)
"""The game's own cache is too small for this many labels and changing numbers."""


def label(
    words: str,
    box: Box,
    size_px: float,
    colour: paint.Colour = paint.QUIET,
    align: float = 0.5,
    is_bold: bool = False,
) -> Sprite:
    picture = text(words, round(size_px), colour, max(1, round(box.width)), is_bold=is_bold)
    return paint.placed(picture, box, align)


def plate(box: Box, colour: paint.Colour = PLATE) -> Sprite:
    return paint.placed(paint.plate(paint.pixels(box), CORNER_PX, colour), box)


def framed(picture: Image, box: Box) -> Sprite:
    pixels = cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)
    surface = pygame.image.frombuffer(pixels.data, picture.shape[1::-1], "BGRA")
    return paint.placed(paint.round_corners(surface, CORNER_PX), box)


def split(box: Box, height_px: float) -> tuple[Box, Box]:
    """A strip along the top, and the rest."""
    return box.reaching(box.y + height_px), box.moved(0, height_px).reaching(box.bottom)
