"""A page being put together. Lengths are in card widths, from the corner of a centred stage."""

from typing import Any

from gesture_solitaire.table.geometry import Box, Size
from gesture_solitaire.table.widgets import LEAST_TEXT_PX, Button, Command, Label, Tone
from gesture_solitaire.ui import controls, paint
from gesture_solitaire.ui.art.felt import felt
from gesture_solitaire.ui.canvas import Sprite

WIDTH, HEIGHT = 10.0, 6.3
WELL = (8, 24, 19)


class Page:
    def __init__(self, size: Size) -> None:
        self.size = size
        self.unit_px = max(8, int(min(size[0] / WIDTH, size[1] / HEIGHT)))
        self.sprites: list[Sprite] = [(felt(size), (0, 0))]
        self.buttons: list[Button] = []
        self.needing_keys: set[str] = set()
        self.sprites += controls.backing_sprites(
            self.box(0.1, 0.1, WIDTH - 0.2, HEIGHT - 0.2), self.unit_px, paint.PANEL
        )

    def box(self, x: float, y: float, width: float, height: float) -> Box:
        """In pixels."""
        unit = self.unit_px
        left, top = (self.size[0] - WIDTH * unit) / 2, (self.size[1] - HEIGHT * unit) / 2
        return Box(
            *(round(length) for length in (left + x * unit, top + y * unit, width * unit, height * unit))
        )

    def heading(self, title: str, detail: str) -> None:
        self.write(title, self.box(0.4, 0.25, 9.2, 0.55), 0.4, Tone.ACCENT)
        self.write(detail, self.box(0.4, 0.8, 9.2, 0.3), 0.2)

    def write(
        self, text: str, box: Box, size: float = 0.18, tone: Tone = Tone.PLAIN, align: float = 0.5
    ) -> None:
        if text:
            label = Label(text, box, max(LEAST_TEXT_PX, round(size * self.unit_px)), tone, align)
            self.sprites.append(controls.label_sprite(label))

    def plate(self, box: Box, colour: paint.Colour = WELL) -> None:
        self.sprites.append(
            paint.placed(paint.plate(paint.pixels(box), round(0.1 * self.unit_px), colour), box)
        )

    def button(self, label: str, action: str, box: Box, needs_keys: bool = False, **looks: Any) -> None:
        """`looks` are fields of `Button`. One that `needs_keys` leads to typing, so no hand may press it."""
        if needs_keys:
            self.needing_keys.add(action)
        self.buttons.append(Button(label, Command.REQUEST, action, box=box, **looks))

    def tip(self, text: str, over: Box) -> Sprite:
        box = Box(over.x, over.y - 0.5 * self.unit_px, over.width, 0.3 * self.unit_px)
        return controls.caption_sprite(Label(text, box, round(0.17 * self.unit_px), Tone.ACCENT))

    def columns(self, box: Box, count: int) -> list[Box]:
        return box.columns(count, 0.12 * self.unit_px)

    def field(self, text: str, example: str, box: Box) -> None:
        """A line of text that is being typed. Of a long one, the end is shown."""
        self.plate(box)
        inside = box.grown(-0.15 * self.unit_px)
        self.write(f"{text[-60:]}|", inside, 0.26, align=0)
        if not text:
            self.write(example, inside.moved(0.12 * self.unit_px, 0), 0.2, Tone.QUIET, align=0)


def shortened(name: str, letters: int = 32) -> str:
    return name if len(name) <= letters else f"{name[: letters - 3]}..."
