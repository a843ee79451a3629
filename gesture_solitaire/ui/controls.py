"""Pictures of buttons, labels and panels."""

from dataclasses import replace
from functools import lru_cache

import pygame

from gesture_solitaire.ui import paint
from gesture_solitaire.ui.art.cards import CardArt
from gesture_solitaire.ui.art.felt import cloth
from gesture_solitaire.ui.art.text import LINE_EMS
from gesture_solitaire.ui.art.vector import icon
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.widgets.geometry import Box
from gesture_solitaire.widgets.sheet import BODY, SMALL, TITLE, Bar, Button, Label, Panel, Style, Tone

TONES = {
    Tone.PLAIN: paint.WHITE,
    Tone.QUIET: paint.QUIET,
    Tone.ACCENT: paint.GOLD,
    Tone.GOOD: paint.GREEN,
    Tone.BAD: paint.RED,
}
CORNER_WIDTHS = 0.1
FILL, FOCUSED_FILL = (44, 62, 69), (62, 86, 95)
RIM = (72, 94, 101)


def enlarged(label: Label, scale: float) -> Label:
    """As far as its box is tall enough."""
    most_px = max(label.size_px, round(label.box.height / (0.85 * LINE_EMS)))
    return replace(label, size_px=min(round(scale * label.size_px), most_px))


def _label_sprite(label: Label, scale: float) -> Sprite:
    lines, label = _lines(label), enlarged(label, scale)
    picture = paint.text(
        label.text, label.size_px, TONES[label.tone], round(label.box.width), lines, label.is_bold
    )
    return paint.placed(picture, label.box, label.align)


@lru_cache(maxsize=3)
def caption_sprite(label: Label) -> Sprite:
    """It stands on the foot of its box, and grows upwards. Captions are large and many, so few are kept."""
    words = paint.fitted_text(
        label.text, label.size_px, TONES[label.tone], round(label.box.width), _lines(label), label.is_bold
    )
    size = words.width + round(1.6 * label.size_px), words.height + round(0.6 * label.size_px)
    picture = paint.round_corners(paint.blank(size, (10, 18, 22, 225)), round(0.9 * label.size_px))
    picture.blit(*paint.centred(words, (size[0] / 2, size[1] / 2)))
    return paint.centred(picture, (label.box.centre[0], label.box.bottom - words.height / 2))


def _lines(label: Label) -> int:
    return max(1, int(label.box.height / (LINE_EMS * max(1, label.size_px)))) if label.align == 0.5 else 1


def panel_sprites(
    panel: Panel, unit_px: int, focused: Button | None, colour: paint.Colour | None = None, scale: float = 1.0
) -> list[Sprite]:
    """`unit_px` is a card's width. With no colour, the panel has no backing. `scale` enlarges its type."""
    sprites = [_label_sprite(label, scale) for label in panel.labels]
    sprites += map(_bar_sprite, panel.bars)
    if colour:
        sprites[:0] = backing_sprites(panel.box, unit_px, colour)
    for button in panel.buttons:
        sprites += _button_sprites(button, round(scale * unit_px), button == focused)
    return sprites


@lru_cache(maxsize=64)
def _bar_sprite(bar: Bar) -> Sprite:
    colour = paint.FAINT if bar.tone is Tone.QUIET else TONES[bar.tone]
    return paint.placed(paint.blank(paint.pixels(bar.box), colour), bar.box)


def _button_sprites(button: Button, unit_px: int, focused: bool) -> list[Sprite]:
    sprites = [paint.placed(_button(button, unit_px, focused), button.box)]
    if focused:
        edge = max(2, round(0.028 * unit_px))
        colour = paint.WHITE if button.primary else paint.GOLD
        rim = paint.plate(paint.pixels(button.box.grown(edge)), round(CORNER_WIDTHS * unit_px) + edge, colour)
        sprites.insert(0, paint.placed(rim, button.box))
    return sprites


@lru_cache(maxsize=2)
def backing_sprites(box: Box, unit_px: int, colour: paint.Colour) -> tuple[Sprite, ...]:
    """A short panel, of which the middle is repeated."""
    edge, corner = max(1, unit_px // 70), round(1.6 * CORNER_WIDTHS * unit_px)
    whole, cap = pygame.Rect(box).inflate(2 * edge, 2 * edge), corner + edge
    short = paint.round_corners(paint.blank((whole.width, 2 * cap + paint.STRIP_PX), RIM), cap)
    inside = short.get_rect().inflate(-2 * edge, -2 * edge)
    short.blit(paint.round_corners(paint.blank(inside.size, colour), corner), inside)
    foot = whole.bottom - cap
    bands = [(0, cap, whole.y), (short.height - cap, cap, foot)]
    bands += [(cap, min(paint.STRIP_PX, foot - y), y) for y in range(whole.y + cap, foot, paint.STRIP_PX)]
    return tuple((short.subsurface(0, top, short.width, rows), (whole.x, y)) for top, rows, y in bands)


@lru_cache(maxsize=56)
def _button(button: Button, unit_px: int, focused: bool) -> pygame.Surface:
    is_switch = button.style is Style.SWITCH
    fill: paint.Colour = FOCUSED_FILL if focused else FILL
    ink: paint.Colour = paint.WHITE
    if not button.enabled:
        fill, ink = (29, 42, 48), paint.FAINT
    elif button.primary:
        fill, ink = paint.GOLD, paint.INK
    elif button.chosen and not is_switch:
        fill, ink = (218, 232, 230), paint.INK
    picture = paint.round_corners(paint.blank(paint.pixels(button.box), fill), round(CORNER_WIDTHS * unit_px))
    width, height = picture.size
    pad = round(0.07 * unit_px)
    if is_switch:
        toggle = switch(round(0.28 * unit_px), button.chosen)
        words = paint.text(button.label, round(BODY * unit_px), ink, max(1, width - toggle.width - 5 * pad))
        picture.blit(words, words.get_rect(midleft=(2 * pad, height / 2)))
        picture.blit(toggle, toggle.get_rect(midright=(width - 2 * pad, height / 2)))
    elif button.style is Style.SAMPLE and button.icon:
        sample = _sample(button.icon, (width - 2 * pad, round(0.68 * height)))
        words = _words(button.label, SMALL * unit_px, ink, width - pad)
        picture.blit(sample, sample.get_rect(midtop=(width / 2, pad)))
        picture.blit(*paint.centred(words, (width / 2, 0.86 * height)))
    elif button.style is Style.DAY and button.icon:
        star = icon(button.icon, max(1, round(0.3 * unit_px)), (190, 120, 0) if button.chosen else paint.GOLD)
        picture.blit(
            *paint.centred(_words(button.label, BODY * unit_px, ink, width), (0.29 * width, height / 2))
        )
        picture.blit(*paint.centred(star, (0.68 * width, height / 2)))
    elif button.icon is None:
        size_widths = TITLE if button.style is Style.SYMBOL else BODY
        words = _words(button.label, size_widths * unit_px, ink, width - 2 * pad)
        picture.blit(*paint.centred(words, (width / 2, height / 2)))
    elif not button.label:
        picture.blit(
            *paint.centred(icon(button.icon, max(1, round(0.55 * height)), ink), (width / 2, height / 2))
        )
    elif width > 2.25 * height:
        sign = icon(button.icon, max(1, round(0.28 * unit_px)), ink)
        words = _words(button.label, BODY * unit_px, ink, width - sign.width - 4 * pad)
        left = (width - sign.width - 1.4 * pad - words.width) / 2
        picture.blit(sign, sign.get_rect(midleft=(left, height / 2)))
        picture.blit(words, words.get_rect(midright=(width - left, height / 2)))
    else:
        words = _words(button.label, min(0.25 * height, BODY * unit_px), ink, width - pad)
        sign = icon(button.icon, max(1, round(0.4 * height)), ink)
        picture.blit(*paint.centred(sign, (width / 2, 0.37 * height)))
        picture.blit(*paint.centred(words, (width / 2, 0.76 * height)))
    return picture


def _words(label: str, size_px: float, ink: paint.Colour, width_px: int) -> pygame.Surface:
    return paint.fitted_text(label, round(size_px), ink, max(1, width_px), is_bold=True)


def _sample(name: str, size: tuple[int, int]) -> pygame.Surface:
    kind, value = name.split()
    if kind == "back":
        return CardArt(max(1, round(size[1] / 1.4))).back(value)
    picture = paint.blank(size)
    picture.blit(cloth(picture.size, value))
    return paint.round_corners(picture, size[1] // 14)


def switch(height_px: int, on: bool) -> pygame.Surface:
    width_px = round(1.8 * height_px)
    track = paint.plate((width_px, height_px), height_px, paint.GREEN if on else paint.INK).copy()
    knob = paint.disc(round(0.38 * height_px), paint.INK if on else paint.QUIET)
    track.blit(*paint.centred(knob, (width_px - height_px / 2 if on else height_px / 2, height_px / 2)))
    return track
