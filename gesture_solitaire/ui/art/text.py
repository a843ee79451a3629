"""Lettering: in Source Sans, and in the system's fonts for letters that it lacks."""

import unicodedata
from contextlib import suppress
from functools import lru_cache
from importlib.resources import files
from itertools import chain
from typing import NamedTuple

import pygame
import pygame.freetype
from pygame.typing import ColorLike

LINE_EMS, BASELINE_EMS = 1.2, 0.965
"""Capitals come halfway down a line."""
ENLARGED = 1.1
"""Source Sans is small for its size."""
DRAWN_PX = 48
"""Smaller text is drawn about this large and reduced, since whole pixels would space it unevenly."""
SCRIPTS = {
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "TAMIL": "Taml",
}
"""ISO 15924 codes of the scripts whose letters join, where the code is not the start of the name."""


class Face(NamedTuple):
    file: str
    script: str
    is_right_to_left: bool = False


_FOLDER = files("font_source_sans_pro") / "files"
REGULAR, BOLD = (
    Face(str(_FOLDER / f"SourceSansPro-{weight}.ttf"), "Latn") for weight in ("Regular", "Semibold")
)
_script_files: dict[str, tuple[str]] = {}


def width_of(line: str, size_px: int, is_bold: bool = False) -> int:
    scale = _scale(size_px)
    return -(-sum(_font(face, size_px * scale).size(run)[0] for face, run in _runs(line, is_bold)) // scale)


def wrapped(words: str, size_px: int, width_px: int, is_bold: bool = False) -> list[str]:
    """Broken at spaces, so a line of one word may still be too wide."""
    lines: list[str] = []
    for word in words.split(" "):
        if lines and width_of(f"{lines[-1]} {word}", size_px, is_bold) <= width_px:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def lettering(lines: list[str], size_px: int, colour: ColorLike, is_bold: bool = False) -> pygame.Surface:
    """Centred lines, of `size_px` to the em."""
    scale, line_px = _scale(size_px), round(LINE_EMS * size_px)
    widths = [width_of(line, size_px, is_bold) for line in lines]
    size = max(1, *widths), line_px * len(lines)
    large = pygame.Surface((size[0] * scale, size[1] * scale), pygame.SRCALPHA)
    large.fill((*pygame.Color(colour)[:3], 0))  # so that reducing leaves no dark fringe
    for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
        x, baseline = (size[0] - width) // 2 * scale, (row * line_px + round(BASELINE_EMS * size_px)) * scale
        for face, run in _runs(line, is_bold):
            font = _font(face, size_px * scale)
            if run_px := font.size(run)[0]:
                large.blit(font.render(run, True, colour), (x, baseline - font.get_ascent()))
                x += run_px
    return pygame.transform.smoothscale(large, size) if scale > 1 else large


def _scale(size_px: int) -> int:
    return max(1, DRAWN_PX // size_px)


def _runs(line: str, is_bold: bool) -> list[tuple[Face, str]]:
    usual = BOLD if is_bold else REGULAR
    if line.isascii():
        return [(usual, line)]
    runs: list[tuple[Face, str]] = []
    for letter in line:
        face = _other_face(letter) or usual
        is_joined = runs and (
            unicodedata.combining(letter) or (letter == " " and runs[-1][0].is_right_to_left)
        )
        if runs and (is_joined or face == runs[-1][0]):
            runs[-1] = runs[-1][0], runs[-1][1] + letter
        else:
            runs.append((face, letter))
    return runs


@lru_cache(maxsize=1024)
def _other_face(letter: str) -> Face | None:
    if _has(REGULAR.file, letter):
        return None
    script = unicodedata.name(letter, "").partition(" ")[0]
    names = sorted(pygame.font.get_fonts(), key=lambda name: ("sans" not in name, len(name), name))
    paths = (pygame.font.match_font(name) for name in names)
    # A script keeps to the font that it has begun in, which also spares a search for every letter.
    file = next((f for f in chain(_script_files.get(script, ()), paths) if f and _has(f, letter)), None)
    if file is None:
        return None
    _script_files.setdefault(script, (file,))
    code = SCRIPTS.get(script, script[:4].title().ljust(4))
    return Face(file, code, unicodedata.bidirectional(letter) in ("R", "AL"))


def _has(file: str, letter: str) -> bool:
    pygame.freetype.init()
    with suppress(OSError, pygame.error):  # among a system's fonts are bitmaps, and damaged files
        font = pygame.freetype.Font(file, DRAWN_PX)
        return font.scalable and font.get_metrics(letter)[0] is not None
    return False


@lru_cache(maxsize=64)
def _font(face: Face, size_px: int) -> pygame.font.Font:
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)  # a font does not outlive pygame.quit()
    font = pygame.font.Font(face.file, round(ENLARGED * size_px) if face in (REGULAR, BOLD) else size_px)
    font.set_script(face.script)
    font.set_direction(pygame.DIRECTION_RTL if face.is_right_to_left else pygame.DIRECTION_LTR)
    return font
