"""The signatures' plots and the chart of the votes. `unit_px` is the size of their lettering."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
import pygame

from gesture_solitaire.images import Floats
from gesture_solitaire.library.stages import VOTERS, Stages
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.vision.hand import Posture, Stage
from gesture_solitaire.vision.matching import Template
from gesture_solitaire.vision.silhouette import CENTRE_RADII, WRIST_RADII
from gesture_solitaire.widgets.geometry import Box, clamp
from gesture_solitaire.workbench import pictures
from gesture_solitaire.workbench.sprites import COLOURS, GRID, framed, label, plate, split, text

TICK_UNITS, CAPTION_UNITS = 0.8, 0.87
MOST_VOTES = 8
SWITCH_UNITS = 2.9
"""The room for a switch at the left of each voter's row."""


@dataclass(frozen=True)
class Axis:
    title: str
    ticks: tuple[float, ...]

    def share(self, value: Floats | float) -> Floats:
        return np.asarray(np.interp(value, (self.ticks[0], self.ticks[-1]), (0, 1)))


ANGLE = Axis("Degrees from the fingers", (-180, -90, 0, 90, 180))
RING = Axis("Ring's radius, in palm radii", tuple(range(round(CENTRE_RADII) + 1)))
AXES = {
    Stage.CENTRE: (ANGLE, Axis("Reach, in palm radii", RING.ticks)),
    Stage.WRIST: (ANGLE, Axis("Reach, in palm radii", tuple(range(round(WRIST_RADII) + 1)))),
    Stage.CIRCLE: (RING, Axis("Share on the hand", (0, 0.5, 1))),
}


def signature(name: Stage, stages: Stages, box: Box, unit_px: int) -> list[Sprite]:
    """The hand's curve over those of its nearest open and closed templates, with their pictures beside it.

    With no hand, it shows the first template of each kind.
    """
    inner = box.grown(-0.5 * unit_px)
    side_px = max(1, min(0.2 * inner.width, inner.height / 2 - 2.7 * unit_px))
    column = Box(inner.right - side_px - 0.2 * unit_px, inner.y + 0.2 * unit_px, side_px, inner.height / 2)
    left, top = inner.x + 2.6 * unit_px, inner.y + 0.4 * unit_px
    plot = Box(left, top, column.x - 1.3 * unit_px - left, 0).reaching(inner.bottom - 2.3 * unit_px)
    matches, lines, sprites = stages.nearest.get(name, {}), [], list(_axes(*AXES[name], plot, unit_px))
    for row, posture in enumerate(Posture):
        match, colour = matches.get(posture), COLOURS[posture]
        template = (
            match.template if match else next(each for each in stages.templates if each.posture is posture)
        )
        lines.append((match.fitted if match else template.signatures[0][name], pictures.POSTURES[posture]))
        picture, words = split(column.moved(0, row * column.height), side_px)
        line = words.reaching(words.y + 1.1 * unit_px).grown(0.6 * unit_px)
        if match and match.error == min(each.error for each in matches.values()):
            sprites.append(plate(picture.grown(max(1, unit_px // 8)), colour))
        detail = f"error {match.error:.2f}" if match else "template"
        sprites += [
            _template(template, picture),
            label(posture, line.moved(0, 0.15 * unit_px), CAPTION_UNITS * unit_px, colour),
            label(detail, line.moved(0, 1.05 * unit_px), TICK_UNITS * unit_px),
        ]
    if matches:
        lines.append((stages.signatures[name], pictures.LIGHT))
    return [*sprites, _curves(name, lines, plot, unit_px)]


def vote_rows(box: Box, unit_px: int) -> list[Box]:
    """One for each voter, and one for their sum."""
    inner = box.grown(-0.5 * unit_px)
    height = (inner.height - 2.3 * unit_px) / (len(VOTERS) + 1)
    return [Box(inner.x, inner.y + row * height, inner.width, height) for row in range(len(VOTERS) + 1)]


def votes(stages: Stages, box: Box, unit_px: int) -> list[Sprite]:
    rows, cast = vote_rows(box, unit_px), stages.votes
    left = rows[0].x + (SWITCH_UNITS + 4) * unit_px
    plot = Box(left, rows[0].y, rows[0].right - 0.3 * unit_px - left, 0).reaching(rows[-1].bottom)
    scale = Axis("\N{MINUS SIGN} closed, + open", tuple(range(-MOST_VOTES, MOST_VOTES + 1, MOST_VOTES // 2)))
    sprites = list(_axes(scale, None, plot, unit_px))
    for name, row in zip((*VOTERS, "sum"), rows, strict=True):
        is_off = name in stages.without or (name == Stage.NETWORK and Stage.FINDER in stages.without)
        colour = paint.FAINT if is_off else paint.WHITE
        words = Box(row.x + SWITCH_UNITS * unit_px, row.y, 3.8 * unit_px, row.height)
        sprites.append(label(name.title(), words, 0.93 * unit_px, colour, align=0))
        if lead := sum(cast.values()) if name == "sum" else cast.get(name):
            length = clamp(lead / MOST_VOTES, -1, 1) * plot.width / 2
            bar = Box(plot.centre[0] + min(length, 0), row.y, abs(length), row.height)
            colour = COLOURS[Posture.OPEN if lead > 0 else Posture.CLOSED]
            gap = 0.3 * unit_px
            beside = Box(
                plot.x if lead > 0 else plot.centre[0] + gap, row.y, plot.width / 2 - gap, row.height
            )
            sprites += [
                paint.placed(paint.blank((bar.width, 0.5 * row.height), colour), bar),
                label(_number(round(lead, 1)), beside, CAPTION_UNITS * unit_px, colour, align=lead > 0),
            ]
    return sprites


def _shares(name: Stage, values: Floats) -> tuple[Floats, Floats]:
    """Across and up the plot, from 0 to 1."""
    across, up = AXES[name]
    if across is RING:
        return (np.arange(len(values)) + 0.5) / len(values), up.share(values)
    # A signature starts on the close-up's right, and the plot at the wrist, a quarter turn later.
    turn = np.arange(len(values) + 1)
    return turn / len(values), up.share(values.take(turn + len(values) // 4, mode="wrap"))


@lru_cache(maxsize=16)
def _axes(across: Axis, up: Axis | None, plot: Box, unit_px: int) -> tuple[Sprite, ...]:
    line_px, tick_px, sprites = max(1, unit_px // 15), TICK_UNITS * unit_px, list[Sprite]()
    for tick in across.ticks:
        x = plot.x + float(across.share(tick)) * plot.width
        sprites.append(paint.centred(paint.blank((line_px, plot.height), GRID), (x, plot.centre[1])))
        sprites.append(
            paint.centred(text(_number(tick), round(tick_px), paint.QUIET), (x, plot.bottom + 0.75 * unit_px))
        )
    foot = Box(plot.x - unit_px, plot.bottom + 1.3 * unit_px, plot.width + 2 * unit_px, unit_px)
    sprites.append(label(across.title, foot, CAPTION_UNITS * unit_px))
    if up:
        for tick in up.ticks:
            y = plot.bottom - float(up.share(tick)) * plot.height
            sprites.append(paint.centred(paint.blank((plot.width, line_px), GRID), (plot.centre[0], y)))
            sprites.append(
                label(_number(tick), Box(plot.x - 2.3 * unit_px, y, 2 * unit_px, 0), tick_px, align=1)
            )
        title = text(up.title, round(CAPTION_UNITS * unit_px), paint.QUIET, round(plot.height + unit_px))
        sprites.append(
            paint.centred(pygame.transform.rotate(title, 90), (plot.x - 2.1 * unit_px, plot.centre[1]))
        )
    return tuple(sprites)


@lru_cache(maxsize=128)
def _template(template: Template, box: Box) -> Sprite:
    return framed(pictures.template(template.mask, template.posture, paint.pixels(box)), box)


def _curves(name: Stage, lines: list[tuple[Floats, pictures.Bgr]], plot: Box, unit_px: int) -> Sprite:
    margin_px = 0.2 * unit_px
    width, height = paint.pixels(plot.grown(margin_px))
    drawn = np.zeros((height, width, 3), np.uint8)
    for values, colour in lines:
        across, up = _shares(name, values)
        points = np.column_stack([across * plot.width, (1 - up) * plot.height]) + margin_px
        pictures.draw_curve(
            drawn, points, colour, max(1, round(unit_px / (8 if colour is pictures.LIGHT else 12)))
        )
    green = cv2.extractChannel(drawn, 1)  # every line is rich in it, so it serves as their opacity
    pixels = cv2.merge([drawn, cv2.add(green, green)])
    return paint.placed(pygame.image.frombuffer(pixels.data, (width, height), "BGRA"), plot)


def _number(value: float) -> str:
    return f"{value:g}".replace("-", "\N{MINUS SIGN}")
