"""The workbench's tiles: what each shows and says, and where it goes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gesture_solitaire.images import Image
from gesture_solitaire.library.stages import Stages
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.vision.hand import Stage
from gesture_solitaire.widgets.geometry import Box, Size
from gesture_solitaire.workbench import charts, pictures
from gesture_solitaire.workbench.sprites import framed, label, split

TITLE_UNITS, GAP_UNITS = 1.7, 0.55

type Painter = Callable[[Stages, Box, int], list[Sprite]]


@dataclass(frozen=True, eq=False)
class Tile:
    title: str
    about: str
    draw: Painter = lambda *_: []
    stage: Stage | None = None
    """It is dimmed while this is off."""
    has_switch: bool = False


def _picture(make: Callable[[Stages, Size], Image]) -> Painter:
    return lambda stages, box, _: [framed(make(stages, paint.pixels(box)), box)]


def _mask(name: str, make: Callable[[Stages, Size], Image] | None = None) -> Painter:
    """The mask of that name, or a picture made from it. An empty one says so, or it would look broken."""

    def draw(stages: Stages, box: Box, unit_px: int) -> list[Sprite]:
        if stages.masks[name].any():
            return _picture(make or partial(pictures.mask, name))(stages, box, unit_px)
        words = "Needs a close-up" if name == "finder" and not stages.sighting else "Empty"
        return [label(words, box.grown(-0.3 * unit_px), charts.CAPTION_UNITS * unit_px, paint.FAINT)]

    return draw


def _camera(stages: Stages, box: Box, _: int) -> list[Sprite]:
    return [framed(pictures.with_hand(stages.frame, stages.hand, paint.pixels(box)), box)]


def _signature(name: Stage, about: str) -> Tile:
    legend = "White is this hand, over its nearest open and closed templates."
    return Tile(f"{name.title()} signature", f"{about} {legend}", partial(charts.signature, name), name)


CAMERA = Tile("Camera", "The frame, with the hand's outline, its palm and the wrist cut.", _camera)
FINDER = Tile(
    "Finder's map",
    "A small network's chance of a palm. Without it, the hand is the largest region of skin.",
    _picture(pictures.finder_map),
    Stage.FINDER,
    True,
)
BACKGROUND = Tile(
    "Background model",
    "The scene without the hand. It learns everywhere but near the hand, and follows the light.",
    _picture(pictures.background),
    Stage.BACKGROUND,
)
PICTURE = Tile(
    "Close-up",
    "What the masks are of: the latest close look at the hand, turned upright, or else the whole frame.",
    _picture(pictures.close_up),
)
MASKS = (
    PICTURE,
    Tile(
        "Finder's mask", "The network's chance that each pixel is on the hand.", _mask("finder"), Stage.FINDER
    ),
    Tile(
        "Foreground",
        "Background subtraction: the pixels that are nearer to skin than to the model, lit or in shadow.",
        _mask("foreground"),
        Stage.BACKGROUND,
        True,
    ),
    Tile("Skin: HSV", "Inside a fixed box of hue and saturation.", _mask("hsv"), Stage.HSV, True),
    Tile("Skin: YCrCb", "Inside a fixed box of red and blue chroma.", _mask("ycrcb"), Stage.YCRCB, True),
    Tile(
        "Skin: distance",
        "Near in colour to this hand's own skin, or to a usual tone while there is no hand.",
        _mask("distance"),
        Stage.DISTANCE,
        True,
    ),
    Tile(
        "Fused",
        "Each source counts as far as it agrees with the finder. With no such mask: foreground and skin.",
        _mask("fused"),
    ),
    Tile(
        "Cleaned",
        "False skin is dropped: each pixel sides with most of its neighbours.",
        _mask("cleaned"),
        Stage.CLEANING,
        True,
    ),
    Tile(
        "Palm",
        "The distance from each pixel to the mask's edge. Its peak gives the palm's circle.",
        _mask("cleaned", pictures.palm),
    ),
    Tile(
        "Wrist cut",
        "The forearm is cut off along the palm's tangent, on the side where the arm leaves it.",
        _mask("cleaned", pictures.wrist_cut),
        Stage.CUT,
        True,
    ),
)
SIGNATURES = (
    _signature(Stage.CENTRE, "How far the hand reaches from the palm's centre, at each angle."),
    _signature(Stage.WRIST, "How far the hand reaches from the middle of the wrist, at each angle."),
    _signature(Stage.CIRCLE, "How much of each ring round the palm is on the hand."),
)
VOTES = Tile(
    "Votes",
    "Each signature votes with its nearest template, the network by how sure it is. A lasting lead decides.",
    charts.votes,
)
KEYS = {
    Stage.FINDER: "f",
    Stage.BACKGROUND: "b",
    Stage.HSV: "h",
    Stage.YCRCB: "y",
    Stage.DISTANCE: "d",
    Stage.CLEANING: "c",
    Stage.CUT: "x",
    Stage.CENTRE: "1",
    Stage.WRIST: "2",
    Stage.CIRCLE: "3",
    Stage.NETWORK: "4",
}


def lay_out(room: Box, unit_px: int, output: Tile) -> dict[Tile, Box]:
    """In the method's order: the whole picture, the masks, and the decision. A box includes its title."""
    gap, title_px = GAP_UNITS * unit_px, TITLE_UNITS * unit_px
    masks_px = min(room.columns(len(MASKS), gap)[0].width + title_px, 0.24 * room.height)
    top, rest = split(room, 0.57 * (room.height - masks_px))
    masks, bottom = split(rest.moved(0, gap / 2).reaching(room.bottom), masks_px)
    camera, whole, result = _columns(top, gap, 0.37, 0.21, 0.42)
    finder, background = split(whole, whole.height / 2)
    decisions = _columns(bottom.moved(0, gap / 2).reaching(room.bottom), gap, 0.265, 0.265, 0.265, 0.205)
    return {
        CAMERA: camera,
        FINDER: finder.reaching(finder.bottom - gap / 4),
        BACKGROUND: background.moved(0, gap / 4).reaching(whole.bottom),
        output: result,
        **dict(zip(MASKS, masks.columns(len(MASKS), gap), strict=True)),
        **dict(zip((*SIGNATURES, VOTES), decisions, strict=True)),
    }


def _columns(row: Box, gap: float, *shares: float) -> list[Box]:
    room = row.width - gap * (len(shares) - 1)
    return [
        Box(row.x + room * sum(shares[:index]) + gap * index, row.y, room * share, row.height)
        for index, share in enumerate(shares)
    ]
