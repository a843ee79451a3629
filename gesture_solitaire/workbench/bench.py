"""The workbench's screen: the tiles, a line that explains them, and a bar of buttons."""

from abc import abstractmethod
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path

import pygame

from gesture_solitaire.app.loop import Screen
from gesture_solitaire.pointer import PointerEvent
from gesture_solitaire.table.inputs import Key, Resize
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.canvas import Canvas, Sprite
from gesture_solitaire.ui.controls import panel_sprites
from gesture_solitaire.vision.hand import Stage
from gesture_solitaire.widgets.controller import Controller
from gesture_solitaire.widgets.geometry import Box, Size
from gesture_solitaire.widgets.offer import Area, Targets
from gesture_solitaire.widgets.sheet import Button, Panel, Sheet, Style
from gesture_solitaire.workbench import charts, tiles
from gesture_solitaire.workbench.grid import Exhibit, Grid, Note
from gesture_solitaire.workbench.sprites import label, split
from gesture_solitaire.workbench.tiles import GAP_UNITS, KEYS, Tile

BAR_HEIGHT, WHOLE_WIDTH, SAVE_WIDTH = 0.5, 2.2, 1.7
"""In card widths, the unit of all widgets."""
WHOLE, SAVE = "Whole frame", "Save picture"
HINTS: dict[str, str] = {
    "": "Point at a tile to read what it shows, and click to enlarge it. A switch takes its stage out.",
    WHOLE: "W shows the masks of the whole frame, in place of the close-up.",
    SAVE: "S saves the tiles as a picture, in the current folder.",
    **{
        stage: f"The {key.upper()} key switches this. On the command line: --without {stage}"
        for stage, key in KEYS.items()
    },
}


class Bench(Screen):
    """A subclass supplies the moments, the tile that shows what the hand does, and its part of the bar."""

    def __init__(self, output: Tile, without: set[Stage], area: Area | None = None) -> None:
        """`without` is the tracker's own set."""
        self.grid = Grid(output, without)
        self.controller = Controller(area)
        self._canvas = Canvas()
        self._news: Note | None = None
        self._resize((640, 480))

    @property
    @abstractmethod
    def exhibit(self) -> Exhibit: ...

    @abstractmethod
    def advance(self, now_s: float) -> bool:
        """Go on to the moment that is due, and set `next_due_s`. Say whether there is anything new to see."""

    @abstractmethod
    def toggle_stage(self, stage: Stage) -> None: ...

    @abstractmethod
    def fill_bar(self, sheet: Sheet, width: float) -> None:
        """Put buttons in the first `width` card widths of the bar."""

    def overlay(self, now_s: float) -> list[Sprite]:
        return []

    @property
    def focused(self) -> Button | None:
        return self.controller.cursor.focused

    def handle(self, message: object) -> None:
        match message:
            case Resize(size):
                self._resize(size)
            case Key("escape") if self.grid.enlarged:
                self.grid.enlarged = None
            case Key("escape" | "q"):
                self.is_done = True
            case Key(name, time_s):
                self._news = None
                self.controller.press_key(name, time_s)
            case PointerEvent(time_s=time_s):
                focused = self.focused
                self.controller.point(message, time_s)
                self._news = self._news if self.focused == focused else None
            case _:
                return
        self._is_touched = True
        self._offer()

    def draw(self, surface: pygame.Surface, now_s: float) -> bool:
        if not (self.advance(now_s) or self._is_touched):
            return False
        self._is_touched = False
        self._offer()
        focused = self.focused
        name = focused.name if focused else ""
        words, colour = self._news or (self._hint(name), paint.QUIET)
        sprites = [
            (self._backdrop, (0, 0)),
            *self.grid.sprites(self.exhibit, name),
            label(words, self._hint_line, self.grid.usual_unit_px, colour),
            *panel_sprites(self.bar, self.widget_px, focused),
            *self.overlay(now_s),
        ]
        return self._canvas.show(surface, sprites)

    def picture(self) -> pygame.Surface:
        """Of the tiles alone."""
        room = self.grid.room
        surface = self._backdrop.subsurface(0, 0, self.size[0], room.bottom + room.x).copy()
        surface.fblits(self.grid.sprites(self.exhibit))
        return surface

    def _resize(self, size: Size) -> None:
        unit = max(8, round(min(size[0] / 84, size[1] / 52)))
        inner = Box(0, 0, *size).grown(-GAP_UNITS * unit)
        rest, bar = split(inner, inner.height - 2.4 * unit)
        room, self._hint_line = split(rest, rest.height - 2 * unit)
        self.grid.room, self.grid.usual_unit_px = room.moved(0, -0.4 * unit).reaching(room.bottom), unit
        self.size, self.widget_px = size, round(bar.height / BAR_HEIGHT)
        self.bar = Panel(bar, "", (), ())
        self._backdrop = pygame.Surface(size)
        self._backdrop.fill(paint.PANEL)
        self._is_touched = True

    def _hint(self, focused: str) -> str:
        about = {tile.title: tile.about for tile in self.grid.places}
        usual = self.grid.enlarged.about if self.grid.enlarged else HINTS[""]
        return about.get(focused) or (focused and HINTS.get(focused)) or usual

    def _offer(self) -> None:
        """Fill the bar, and tell the controller of all that can be pressed."""
        grid, sheet = self.grid, Sheet(self.widget_px, origin=self.bar.box[:2])
        left = self.bar.box.width / self.widget_px - WHOLE_WIDTH - SAVE_WIDTH - 0.1
        self.fill_bar(sheet, left - 0.1)
        whole = Button(
            WHOLE, self._toggle_whole, chosen=grid.shows_whole, style=Style.SWITCH, shortcuts=("w",)
        )
        sheet.buttons(sheet.box(left, 0, WHOLE_WIDTH, BAR_HEIGHT), whole)
        save = Button(SAVE, self._save, shortcuts=("s",))
        sheet.buttons(sheet.box(left + WHOLE_WIDTH + 0.1, 0, SAVE_WIDTH, BAR_HEIGHT), save)
        self.bar, switches = sheet.panel(self.bar.box), grid.switches

        buttons = list(self.bar.buttons)
        for tile, (_, body) in grid.places.items():
            inset = (
                (charts.SWITCH_UNITS + 0.5) * grid.unit_px * (tile is tiles.VOTES)
            )  # clear of its switches
            body = body._replace(x=body.x + inset, width=body.width - inset)
            buttons.append(Button(tile.title, partial(self._enlarge, tile), box=body))
        for stage, key in KEYS.items():
            # Its key works even while an enlarged tile hides it.
            box = switches.get(stage, Box(-self.size[0], 0, 0, 0))
            buttons.append(Button(stage, partial(self.toggle_stage, stage), shortcuts=(key,), box=box))
        self.controller.offer(Targets(self.size, self.widget_px, buttons))

    def _enlarge(self, tile: Tile) -> None:
        self.grid.enlarged = None if self.grid.enlarged else tile

    def _toggle_whole(self) -> None:
        self.grid.shows_whole = not self.grid.shows_whole

    def _save(self) -> None:
        stem = f"stages-{datetime.now():%Y-%m-%d-%H%M%S}"
        paths = (Path(f"{stem}{f'-{number}' * (number > 1)}.png") for number in count(1))
        path = next(path for path in paths if not path.exists())
        try:
            with path.open("xb") as file:
                pygame.image.save(self.picture(), file, "png")
            self._news = f"Saved {path.absolute()}", paint.GREEN
        except (OSError, pygame.error) as error:
            self._news = f"{path} cannot be saved: {getattr(error, 'strerror', error)}.", paint.RED
