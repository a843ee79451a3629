"""Buttons, labels and panels, which a screen makes afresh from its state by filling a `Sheet`.

Lengths are in card widths, and boxes in pixels.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial

from gesture_solitaire.widgets.geometry import Box, Point

LEAST_TEXT_PX = 12
PADDING, GAP = 0.3, 0.12
FINE, SMALL, BODY, FIGURE, TITLE = 0.125, 0.15, 0.18, 0.23, 0.32
"""The scale of type. From `FIGURE` up it is bold."""


class Style(Enum):
    PLAIN = auto()
    SWITCH = auto()
    SYMBOL = auto()
    """One large character, such as a digit."""
    DAY = auto()
    """A calendar's number, with any icon in gold beside it."""
    SAMPLE = auto()
    """The felt or the back that its icon names, such as "felt blue"."""


@dataclass(frozen=True)
class Button:
    label: str
    action: Callable[[], object] = field(compare=False, repr=False)
    icon: str | None = None
    enabled: bool = True
    chosen: bool = False
    """It is a switch that is on, or the choice in force."""
    primary: bool = False
    """Enter presses it while no other button has the focus."""
    needs_hold: bool = False
    """A hand must keep pressing it until a ring fills, because a slip would lose something."""
    needs_keys: bool = False
    """It leads to typing, so a hand cannot press it."""
    takes_rest: bool = field(default=False, compare=False)
    """Resting on it presses it whatever the trigger, for a player who cannot work the one in use."""
    shortcuts: tuple[str, ...] = ()
    style: Style = Style.PLAIN
    id: str = ""
    """Needed if the label changes, or another button may have the same one."""
    box: Box = Box(0, 0, 0, 0)  # noqa: RUF009 (immutable)

    @property
    def name(self) -> str:
        """What the focus follows from one layout to the next."""
        return self.id or self.label


class Tone(Enum):
    PLAIN = auto()
    QUIET = auto()
    ACCENT = auto()
    GOOD = auto()
    BAD = auto()


@dataclass(frozen=True)
class Label:
    text: str
    box: Box
    size_px: int
    tone: Tone = Tone.PLAIN
    align: float = 0.5
    """From 0 for the left of the box to 1 for its right."""
    is_bold: bool = False


@dataclass(frozen=True)
class Bar:
    """Part of a plot."""

    box: Box
    tone: Tone


@dataclass(frozen=True)
class Panel:
    box: Box
    title: str
    labels: tuple[Label, ...]
    buttons: tuple[Button, ...]
    bars: tuple[Bar, ...] = ()


class Sheet:
    """Puts a panel together, row by row or in given boxes."""

    def __init__(self, unit_px: int, width: float = 0, title: str = "", origin: Point = (0, 0)) -> None:
        self.unit_px = unit_px
        self.title = title
        self._width = width
        self._origin = origin
        self._bottom = PADDING / 2
        self._labels: list[Label] = []
        self._buttons: list[Button] = []
        self.bars: list[Bar] = []
        if title:
            self.write(title, self.row(0.62, gap=0), TITLE, Tone.ACCENT)

    def box(self, x: float, y: float, width: float, height: float) -> Box:
        return Box(*(length * self.unit_px for length in (x, y, width, height))).moved(*self._origin)

    def row(self, height: float, gap: float = GAP) -> Box:
        """The next row down, with `gap` left above it."""
        top, self._bottom = self._bottom + gap, self._bottom + gap + height
        return self.box(PADDING, top, self._width - 2 * PADDING, height)

    def split(self, box: Box, *shares: float) -> list[Box]:
        """Cells side by side, as wide as their shares."""
        gap_px, cells = GAP * self.unit_px, list[Box]()
        room_px = box.width - gap_px * (len(shares) - 1)
        for share in shares:
            left = cells[-1].right + gap_px if cells else box.x
            cells.append(Box(left, box.y, room_px * share / sum(shares), box.height))
        return cells

    def write(
        self, text: str, box: Box, size: float = BODY, tone: Tone = Tone.PLAIN, align: float = 0.5
    ) -> None:
        if text:
            size_px = max(LEAST_TEXT_PX, round(size * self.unit_px))
            self._labels.append(Label(text, box, size_px, tone, align, is_bold=size >= FIGURE))

    def buttons(self, box: Box, *buttons: Button, gap: float = GAP) -> None:
        """Side by side, filling the box."""
        cells = box.columns(len(buttons), gap * self.unit_px)
        self._buttons += [replace(button, box=cell) for button, cell in zip(buttons, cells, strict=True)]

    def choice[T](
        self, box: Box, name: str, labels: Mapping[T, str], chosen: T, choose: Callable[[T], object]
    ) -> None:
        """A button for each value, of which one is lit."""
        buttons = (
            Button(label, partial(choose, value), chosen=value == chosen, id=f"{name}: {label}")
            for value, label in labels.items()
        )
        self.buttons(box, *buttons)

    def stepper(
        self, box: Box, name: str, value: str, step: Callable[[int], object], at_ends: tuple[bool, bool]
    ) -> None:
        """A named value between minus and plus buttons, which call `step` with -1 and 1."""
        minus, middle, plus = self.split(
            box, box.height, box.width - 2 * box.height - 2 * GAP * self.unit_px, box.height
        )
        for sign, by, cell, is_at_end in zip("\N{MINUS SIGN}+", (-1, 1), (minus, plus), at_ends, strict=True):
            button = Button(
                sign, partial(step, by), enabled=not is_at_end, style=Style.SYMBOL, id=f"{name} {by:+}"
            )
            self.buttons(cell, button)
        upper = middle.reaching(middle.centre[1])
        self.write(name, upper, 0.15, Tone.QUIET)
        self.write(value, upper.moved(0, 0.9 * upper.height), 0.2)

    def panel(self, box: Box) -> Panel:
        return Panel(box, self.title, tuple(self._labels), tuple(self._buttons), tuple(self.bars))

    def centred_on(self, centre: Point) -> Panel:
        """As tall as its rows have made it."""
        box = self.box(0, 0, self._width, self._bottom + PADDING)
        dx, dy = centre[0] - box.centre[0], centre[1] - box.centre[1]
        return Panel(
            box.moved(dx, dy),
            self.title,
            tuple(replace(label, box=label.box.moved(dx, dy)) for label in self._labels),
            tuple(replace(button, box=button.box.moved(dx, dy)) for button in self._buttons),
            tuple(replace(bar, box=bar.box.moved(dx, dy)) for bar in self.bars),
        )
