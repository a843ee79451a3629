"""Draws the icons and other parts named in `assets/**/*.svg`, at any size.

pygame's SVG reader knows only plain shapes, so `<use>`, `currentColor` and `var(--name)` are resolved here.
An `id` names one part across all the files.
"""

import io
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from xml.etree import ElementTree

import pygame
from pygame.typing import ColorLike

from gesture_solitaire.storage import bundled

_GRID = (24, 24)
_PEN = 'fill="none" stroke="currentColor" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'


def icon(name: str, size_px: int, colour: ColorLike = "white") -> pygame.Surface:
    """A square picture, shared between callers: copy it before changing it.

    `open_hand` and `fist` are the cursor, and `window`, which has its own colours, is the program's icon.
    """
    return _icon(name, size_px, int(pygame.Color(colour)))


@lru_cache(maxsize=256)
def _icon(name: str, size_px: int, rgba: int) -> pygame.Surface:
    ink = {"ink": f"#{rgba >> 8:06x}"}
    picture = render(f"<g {_PEN}>{part(name)}</g>", _GRID, (size_px, size_px), ink)
    picture.fill((255, 255, 255, rgba & 0xFF), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def part(name: str, x: float = 0, y: float = 0, scale: float = 1) -> str:
    """Markup for a named part, scaled and then moved."""
    return f'<g transform="translate({x} {y}) scale({scale})">{_markup(_parts()[name])}</g>'


def render(
    markup: str, units: tuple[float, float], size_px: tuple[int, int], colours: Mapping[str, str]
) -> pygame.Surface:
    """Draw markup so that `units` fills `size_px`. The colour named `ink` is the `currentColor`."""
    width, height = size_px
    markup = markup.replace("currentColor", "var(--ink)")
    markup = re.sub(r"var\(--([\w-]+)\)", lambda match: colours[match[1]], markup)
    document = (
        f'<svg width="{width}" height="{height}">'
        f'<g transform="scale({width / units[0]} {height / units[1]})">{markup}</g></svg>'
    )
    picture = pygame.image.load_sized_svg(io.BytesIO(document.encode()), size_px)
    # It arrives in a byte order that is slow to draw on a window, and convert_alpha() needs a window.
    return picture.convert(pygame.Surface((1, 1), pygame.SRCALPHA))


@cache
def _parts() -> dict[str, ElementTree.Element]:
    sheets = (ElementTree.parse(path) for path in bundled("assets").rglob("*.svg"))
    return {element.attrib["id"]: element for sheet in sheets for element in sheet.iterfind(".//*[@id]")}


@cache
def _markup(element: ElementTree.Element) -> str:
    tag = element.tag.rpartition("}")[2]
    attributes = dict(element.attrib)
    children = list(element)
    if tag == "use":
        tag, children = "g", [_parts()[attributes.pop("href").removeprefix("#")]]
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{written}>{''.join(map(_markup, children))}</{tag}>"
