"""The workbench's window: the camera and the board, each stage under them, then the signatures."""

from dataclasses import dataclass, replace

import pygame

from gesture_solitaire.app.loop import FRAME_S
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.table.geometry import Box, Size
from gesture_solitaire.table.inputs import Key, Resize
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.ui.renderer import Renderer
from gesture_solitaire.workbench import panels
from gesture_solitaire.workbench.deck import Deck, Still
from gesture_solitaire.workbench.panels import GAP_UNITS, TITLE_UNITS, split, tile, title
from gesture_solitaire.workbench.stages import POSTURES, with_hand
from gesture_solitaire.workbench.transport import KEYS, Control, Transport

QUIT_KEYS = ("escape", "q", "ctrl+q")
CAMERA_SHARE = (4 / 3) / (4 / 3 + 16 / 10)
"""Of the top row, so that the usual camera and the usual board come out equally tall."""


@dataclass(frozen=True)
class Plan:
    unit_px: int
    camera: Box
    board: Box
    stages: Box
    signatures: Box
    transport: Box


def plan(size: Size) -> Plan:
    width, height = size
    unit = max(11, round(min(width / 80, height / 52)))
    gap = GAP_UNITS * unit
    inner = Box(0, 0, width, height).grown(-gap)
    transport = Box(inner.x, inner.bottom - 2.4 * unit, inner.width, 2.4 * unit)
    stages_px = min(panels.stages_height(inner.width, unit), 0.22 * height)
    room_px = transport.y - gap - stages_px
    top_px = min(CAMERA_SHARE * inner.width * 3 / 4 + TITLE_UNITS * unit, 0.72 * room_px)
    camera = Box(inner.x, gap / 3, CAMERA_SHARE * (inner.width - gap), top_px)
    board = Box(camera.right + gap, camera.y, inner.right - camera.right - gap, top_px)
    stages = Box(inner.x, camera.bottom + gap / 3, inner.width, stages_px)
    signatures = Box(inner.x, stages.bottom + gap / 3, inner.width, 0).reaching(transport.y - gap)
    return Plan(unit, camera, board, stages, signatures, transport)


class Workbench:
    """A screen for `Loop`."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.is_done = False
        self.next_due_s = 0.0
        self._marked: Control | None = None
        self._dragged_share: float | None = None
        self._renderer, self._board = Renderer(), pygame.Surface((1, 1))
        self._shown: tuple[object, list[Sprite]] = None, []
        self._resize((640, 480))

    def handle(self, message: object) -> None:
        match message:
            case Resize(size):
                self._resize(size)
            case Key(name) if name in QUIT_KEYS:
                self.is_done = True
            case Key(name) if name in KEYS:
                KEYS[name].act(self.deck)
            case PointerEvent():
                self._point(message)

    def draw(self, surface: pygame.Surface, now_s: float) -> bool:
        deck, layout = self.deck, self._plan
        deck.update(now_s)
        still, is_animated = deck.still, deck.is_playing and not deck.is_seeking
        is_moving = is_animated and self._renderer.is_moving
        if is_moving or self._shown[0] != (still.number, is_animated, layout):
            age_s = 0 if is_animated else still.time_s - still.looked_s
            sprites = [
                *self._camera(still),
                *self._table(still, is_animated),
                *panels.stage_sprites(still.sighting, layout.stages, layout.unit_px, age_s),
                *panels.signature_sprites(still.sighting, layout.signatures, layout.unit_px),
            ]
            self._shown = (still.number, is_animated, layout), sprites
        surface.fill(paint.PANEL)
        surface.fblits([*self._shown[1], *self._transport.sprites(deck, self._marked, self._dragged_share)])
        self.next_due_s = deck.next_due_s
        if is_animated:
            self.next_due_s = max(now_s + FRAME_S, 0 if self._renderer.is_moving else deck.next_due_s)
        return True

    def _resize(self, size: Size) -> None:
        self._size, self._plan = size, plan(size)
        self._transport = Transport(self._plan.transport, self._plan.unit_px)

    def _point(self, event: PointerEvent) -> None:
        at = event.position[0] * self._size[0], event.position[1] * self._size[1]
        transport = self._transport
        self._marked = transport.control_at(at)
        if event.action is Action.PRESS and self._marked:
            self._marked.act(self.deck)
        elif event.action is Action.CANCEL:
            self._dragged_share = None
        elif event.action is Action.RELEASE and self._dragged_share is not None:
            self._dragged_share = None
            self.deck.seek(transport.share_at(at) * self.deck.duration_s)
        elif self._dragged_share is not None or (
            event.action is Action.PRESS and transport.timeline.grown(self._plan.unit_px).holds(at)
        ):
            self._dragged_share = transport.share_at(at)

    def _camera(self, still: Still) -> list[Sprite]:
        unit, status = self._plan.unit_px, still.status
        head, body = split(self._plan.camera, unit)
        if status.frame is None:
            words = paint.text(status.message or "No picture", unit, paint.QUIET, round(0.8 * body.width), 4)
            return [
                title("Camera", head, unit, paint.WHITE),
                *tile(None, body, unit),
                paint.placed(words, body),
            ]
        height, width = status.frame.shape[:2]
        picture = with_hand(status.frame, status.hand, min(body.width / width, body.height / height))
        name = "Camera" if still.frame_index is None else f"Frame {still.frame_index}"
        sprites = [title(name, head, unit, paint.WHITE), *tile(panels.surface_of(picture), body, unit)]
        if hand := status.hand:
            state = f"{hand.posture}, at the edge" if hand.at_edge else hand.posture
            sprites.append(title(state, head, unit, panels.rgb(POSTURES[hand.posture]), align=1))
        else:
            sprites.append(title("no hand", head, unit, align=1))
        if status.message:
            foot = Box(body.x, body.bottom - 2 * unit, body.width, 2 * unit)
            sprites += [*tile(None, foot, unit), title(status.message, foot, unit, paint.RED, align=0.5)]
        return sprites

    def _table(self, still: Still, is_animated: bool) -> list[Sprite]:
        unit, game, view = self._plan.unit_px, still.game, still.view
        head, body = split(self._plan.board, unit)
        if not is_animated:  # time may have gone back
            view = replace(view, settings=replace(view.settings, reduced_motion=True))
        if self._board.size != view.layout.size:
            self._board = pygame.Surface(view.layout.size, depth=32)
        self._renderer.draw(self._board, view, self.deck.time_s, still.status)
        width, height = self._board.size
        scale = min(body.width / width, body.height / height)
        picture = _scaled(self._board, scale)
        if view.pointer and view.device is Device.MOUSE:
            at = view.pointer[0] * scale, view.pointer[1] * scale
            for share, colour in ((0.45, paint.INK), (0.3, paint.GOLD if view.is_pressed else paint.WHITE)):
                picture.blit(*paint.centred(paint.disc(round(share * unit), colour), at))
        moves = "… " * (len(game.steps) > 6) + " ".join(str(step.move) for step in game.steps[-6:])
        return [
            title(f"Deal {game.deal}, draw {game.rules.draw}", head, unit, paint.WHITE),
            title(moves, head, unit, align=1),
            *tile(picture, body, unit),
        ]


def _scaled(surface: pygame.Surface, scale: float) -> pygame.Surface:
    return pygame.transform.smoothscale_by(surface, scale).convert(paint.blank((1, 1)))
