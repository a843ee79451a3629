"""Draws the parts named in `assets/**/*.svg`, at any size.

pygame's SVG reader knows only plain shapes, so `<use>`, `currentColor` and `var(--name)` are resolved here.
An `id` names one part across all the files.
"""

import io
import re
from collections.abc import Mapping
from functools import cache
from xml.etree import ElementTree

import pygame

from gesture_solitaire.storage import bundled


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
