"""Draws the tiles, with their titles and switches."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from functools import lru_cache

from gesture_solitaire.library.stages import VOTERS, Stages
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.ui.controls import switch
from gesture_solitaire.vision.hand import Posture, Stage
from gesture_solitaire.widgets.geometry import Box
from gesture_solitaire.workbench import charts, tiles
from gesture_solitaire.workbench.sprites import COLOURS, PLATE, label, plate, split
from gesture_solitaire.workbench.tiles import TITLE_UNITS, Tile

FINDER_FPS = 10
"""The finder's map costs more than all the other tiles, and the tracker itself searches no more often."""
ENLARGED = 1.5
"""How much larger the lettering of an enlarged tile is."""
SWITCH_UNITS = 1.9

type Note = tuple[str, paint.Colour]


@dataclass(frozen=True)
class Exhibit:
    """The moment that is on show."""

    stages: Stages | None
    message: str
    """Why tracking is poor, or there is no picture."""
    is_running: bool
    output: Callable[[Box, int], list[Sprite]]
    """Draws what the hand does."""
    output_title: str
    output_note: str
    camera_title: str = tiles.CAMERA.title


class Grid:
    def __init__(self, output: Tile, without: Set[Stage]) -> None:
        self.enlarged: Tile | None = None
        self.shows_whole = False
        """Whether the masks are of the whole frame even while there is a close-up."""
        self.room, self.usual_unit_px = Box(0, 0, 640, 480), 8
        self._output = output
        self._without = without
        self._drawn: dict[Tile, tuple[object, Stages, list[Sprite]]] = {}

    @property
    def unit_px(self) -> int:
        return round(self.usual_unit_px * (ENLARGED if self.enlarged else 1))

    @property
    def places(self) -> dict[Tile, tuple[Box, Box]]:
        """The title and the body of each tile that shows."""
        return _places(self.room, self.unit_px, self._output, self.enlarged)

    @property
    def switches(self) -> dict[Stage, Box]:
        """Each is on the tile that it acts on."""
        unit, found = self.unit_px, {}
        for tile, (head, body) in self.places.items():
            if tile.stage and tile.has_switch:
                found[tile.stage] = head._replace(
                    x=head.right - SWITCH_UNITS * unit, width=SWITCH_UNITS * unit
                )
            if tile is tiles.VOTES:
                rows = zip(VOTERS, charts.vote_rows(body, unit), strict=False)
                found |= {voter: row._replace(width=0.9 * charts.SWITCH_UNITS * unit) for voter, row in rows}
        return found

    def sprites(self, exhibit: Exhibit, focused: str = "") -> list[Sprite]:
        """`focused` is the title of a tile, or the stage of a switch."""
        unit, sprites = self.unit_px, list[Sprite]()
        for tile, (head, body) in self.places.items():
            if tile.title == focused and not self.enlarged:
                sprites.append(plate(body.grown(max(1, unit // 7)), paint.GOLD))
            sprites += [plate(body), *self._contents(tile, exhibit, body)]
            if tile.stage in self._without:
                sprites.append(plate(body, (*PLATE, 180)))
            sprites += self._heading(tile, exhibit, head)
        for stage, box in self.switches.items():
            picture = _switch(round(0.95 * unit), stage not in self._without)
            if stage == focused or stage in self._without:
                edge_px, colour = (2, paint.GOLD) if stage == focused else (1, paint.FAINT)
                rim = picture.width + 2 * edge_px, picture.height + 2 * edge_px
                sprites.append(paint.placed(paint.plate(rim, picture.height, colour), box))
            sprites.append(paint.placed(picture, box))
        return sprites

    def _contents(self, tile: Tile, exhibit: Exhibit, body: Box) -> list[Sprite]:
        """A stage is drawn again only when it has changed."""
        if tile is self._output:
            return exhibit.output(body, self.unit_px)
        trouble = _trouble(exhibit, body, self.unit_px) if tile is tiles.CAMERA else []
        if (stages := exhibit.stages) is None:
            return trouble
        if self.shows_whole and tile in tiles.MASKS:
            stages = stages.whole
        version: object = stages
        if tile is tiles.FINDER and exhibit.is_running:
            version = int(stages.time_s * FINDER_FPS)
        elif stages.sighting and tile not in (tiles.CAMERA, tiles.FINDER, tiles.BACKGROUND):
            version = stages.sighting.time_s, stages.without
        elif tile in (*tiles.SIGNATURES, tiles.VOTES):
            version = stages.without
        if tile not in self._drawn or self._drawn[tile][0] != (version, body):
            self._drawn[tile] = (version, body), stages, tile.draw(stages, body, self.unit_px)
        return [*self._drawn[tile][2], *trouble]

    def _heading(self, tile: Tile, exhibit: Exhibit, head: Box) -> list[Sprite]:
        unit, is_off = self.unit_px, tile.stage in self._without
        head = head.grown(-0.15 * unit)
        head = head._replace(width=head.width - SWITCH_UNITS * unit * tile.has_switch)
        titles = {tiles.CAMERA: exhibit.camera_title, self._output: exhibit.output_title}
        if self.shows_whole or not (exhibit.stages and exhibit.stages.sighting):
            titles[tiles.PICTURE] = "Whole frame"
        words = titles.get(tile, tile.title)
        title = label(words, head, 0.93 * unit, paint.FAINT if is_off else paint.WHITE, 0, is_bold=True)
        if is_off or not (note := self._note(tile, exhibit)):
            return [title]
        rest = Box(
            head.x + title[0].width + 0.4 * unit,
            head.y,
            head.width - title[0].width - 0.7 * unit,
            head.height,
        )
        return [title, label(note[0], rest, 0.93 * unit, note[1], align=1)]

    def _note(self, tile: Tile, exhibit: Exhibit) -> Note | None:
        if tile is self._output:
            return exhibit.output_note, paint.QUIET
        if (stages := exhibit.stages) is None:
            return None
        if tile is tiles.FINDER:
            return f"best {self._drawn[tile][1].finder_map.max():.0%}", paint.QUIET
        if not (hand := stages.hand):
            return ("no hand", paint.QUIET) if tile is tiles.CAMERA else None
        if tile is tiles.CAMERA:
            return f"{hand.posture}{', at the edge' * hand.at_edge}", COLOURS[hand.posture]
        if tile is tiles.VOTES:
            is_outvoted = (sum(stages.votes.values()) > 0) != (hand.posture is Posture.OPEN)
            return f"{'still ' * is_outvoted}{hand.posture}", COLOURS[hand.posture]
        if tile in tiles.SIGNATURES and tile.stage:
            return f"says {hand.votes[tile.stage]}", COLOURS[hand.votes[tile.stage]]
        if tile is tiles.PICTURE and stages.sighting and not (exhibit.is_running or self.shows_whole):
            age_s = stages.time_s - stages.sighting.time_s
            return (f"\N{MINUS SIGN}{age_s:.2f} s", paint.QUIET) if age_s >= 0.005 else None
        return None


def _trouble(exhibit: Exhibit, body: Box, unit_px: int) -> list[Sprite]:
    if exhibit.stages is None:
        words = paint.text(exhibit.message or "No picture", unit_px, paint.QUIET, round(0.8 * body.width), 6)
        return [paint.placed(words, body)]
    if not exhibit.message:
        return []
    _, foot = split(body, body.height - 2.8 * unit_px)
    words = paint.text(exhibit.message, unit_px, paint.RED, round(0.94 * foot.width), 2)
    return [plate(foot, (*PLATE, 220)), paint.placed(words, foot)]


@lru_cache(maxsize=1)
def _places(room: Box, unit_px: int, output: Tile, enlarged: Tile | None) -> dict[Tile, tuple[Box, Box]]:
    boxes = {enlarged: room} if enlarged else tiles.lay_out(room, unit_px, output)
    return {tile: split(box, TITLE_UNITS * unit_px) for tile, box in boxes.items()}


_switch = lru_cache(maxsize=4)(switch)
