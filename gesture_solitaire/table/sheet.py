"""Lays a panel out from the top down. Lengths are in card widths."""

from collections.abc import Sequence
from dataclasses import replace

from gesture_solitaire.table.geometry import Box, Point
from gesture_solitaire.table.widgets import Button, Label, Panel, Tone

PADDING, GAP = 0.3, 0.12


class Sheet:
    def __init__(self, unit_px: int, width: float, title: str) -> None:
        self._unit = unit_px
        self._width = width
        self._bottom = PADDING / 2
        self._labels: list[Label] = []
        self._buttons: list[Button] = []
        self.write(self.row(0.62)[0], title, 0.32, Tone.ACCENT)

    def row(self, height: float, *shares: float, gap: float = GAP) -> list[Box]:
        """The next row's cells, as wide as their shares. `gap` is left above it."""
        shares, top = shares or (1,), self._bottom + gap * bool(self._labels)
        room = self._width - 2 * PADDING - GAP * (len(shares) - 1)
        cells, left = [], PADDING
        for share in shares:
            width = room * share / sum(shares)
            cells.append(Box(*(length * self._unit for length in (left, top, width, height))))
            left += width + GAP
        self._bottom = top + height
        return cells

    def write(
        self, box: Box, text: str, size: float = 0.18, tone: Tone = Tone.PLAIN, align: float = 0.5
    ) -> None:
        self._labels.append(Label(text, box, round(size * self._unit), tone, align))

    def buttons(self, height: float, buttons: Sequence[Button], gap: float = GAP) -> None:
        cells = self.row(height, *[1] * len(buttons), gap=gap)
        self._buttons += [replace(button, box=box) for button, box in zip(buttons, cells, strict=True)]

    def centred_on(self, centre: Point) -> Panel:
        box = Box(0, 0, self._width * self._unit, (self._bottom + PADDING) * self._unit)
        dx, dy = centre[0] - box.width / 2, centre[1] - box.height / 2
        return Panel(
            box.moved(dx, dy),
            tuple(replace(label, box=label.box.moved(dx, dy)) for label in self._labels),
            tuple(replace(button, box=button.box.moved(dx, dy)) for button in self._buttons),
        )
