"""The workbench's window: the camera and the board, each stage under them, then the signatures."""

from dataclasses import dataclass, replace
from math import inf

import pygame

from gesture_solitaire.app.loop import FRAME_S, Screen
from gesture_solitaire.pointer import Device, PointerEvent
from gesture_solitaire.table.inputs import Key, Resize
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.ui.controls import panel_sprites
from gesture_solitaire.ui.renderer import Renderer
from gesture_solitaire.widgets.controller import Controller, Targets
from gesture_solitaire.widgets.geometry import Box, Size
from gesture_solitaire.widgets.sheet import Panel
from gesture_solitaire.workbench import panels
from gesture_solitaire.workbench.panels import GAP_UNITS, TITLE_UNITS, split, tile, title
from gesture_solitaire.workbench.playback import Playback, Snapshot
from gesture_solitaire.workbench.stages import POSTURES, with_hand
from gesture_solitaire.workbench.transport import Transport

SPEED_KEYS = {"down": -1, "-": -1, "up": 1, "=": 1, "+": 1}
LEAPS_S = {"page up": -5.0, "page down": 5.0, "end": inf}
CAMERA_SHARE = (4 / 3) / (4 / 3 + 16 / 10)
"""Of the top row, so that the usual camera and the usual board come out equally tall."""


@dataclass(frozen=True)
class WorkbenchLayout:
    unit_px: int
    camera: Box
    board: Box
    stages: Box
    signatures: Box
    transport: Box


def lay_out(size: Size) -> WorkbenchLayout:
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
    return WorkbenchLayout(unit, camera, board, stages, signatures, transport)


class Workbench(Screen):
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self._renderer, self._board = Renderer(), pygame.Surface((1, 1))
        self._shown: tuple[object, list[Sprite]] = None, []
        self._resize((640, 480))

    def handle(self, message: object) -> None:
        match message:
            case Resize(size):
                self._resize(size)
            case Key("escape" | "q"):
                self.is_done = True
            case Key(name) if name in SPEED_KEYS:
                self.playback.change_speed(SPEED_KEYS[name])
            case Key(name) if name in LEAPS_S:
                self.playback.seek(self.playback.snapshot.time_s + LEAPS_S[name])
            case Key(name, time_s):
                self._controller.press_key(name, time_s)
            case PointerEvent(time_s=time_s):
                self._controller.point(message, time_s)
        self._offer_buttons()

    def draw(self, surface: pygame.Surface, now_s: float) -> bool:
        playback, layout = self.playback, self._layout
        playback.update(now_s)
        snapshot, is_animated = playback.snapshot, playback.is_playing and not playback.is_seeking
        is_moving = is_animated and self._renderer.is_moving
        if is_moving or self._shown[0] != (snapshot.number, is_animated, layout):
            age_s = 0 if is_animated else snapshot.time_s - snapshot.looked_s
            sprites = [
                *self._camera(snapshot),
                *self._table(snapshot, is_animated),
                *panels.stage_sprites(snapshot.sighting, layout.stages, layout.unit_px, age_s),
                *panels.signature_sprites(snapshot.sighting, layout.signatures, layout.unit_px),
            ]
            self._shown = (snapshot.number, is_animated, layout), sprites
        surface.fill(paint.PANEL)
        buttons = panel_sprites(
            self._offer_buttons(), self._transport.unit_px, self._controller.cursor.focused
        )
        surface.fblits([*self._shown[1], *buttons, *self._transport.timeline_sprites()])
        self.next_due_s = playback.next_due_s
        if is_animated:
            self.next_due_s = max(now_s + FRAME_S, 0 if self._renderer.is_moving else playback.next_due_s)
        return True

    def _resize(self, size: Size) -> None:
        self._size, self._layout = size, lay_out(size)
        self._transport = Transport(self.playback, self._layout.transport)
        self._controller = Controller(self._transport)

    def _offer_buttons(self) -> Panel:
        panel = self._transport.panel
        self._controller.offer(Targets(self._size, self._transport.unit_px, panel.buttons))
        return panel

    def _camera(self, snapshot: Snapshot) -> list[Sprite]:
        unit, status = self._layout.unit_px, snapshot.status
        head, body = split(self._layout.camera, unit)
        if status.frame is None:
            words = paint.text(status.message or "No picture", unit, paint.QUIET, round(0.8 * body.width), 4)
            return [
                title("Camera", head, unit, paint.WHITE),
                *tile(None, body, unit),
                paint.placed(words, body),
            ]
        height, width = status.frame.shape[:2]
        picture = with_hand(status.frame, status.hand, min(body.width / width, body.height / height))
        name = "Camera" if snapshot.frame_index is None else f"Frame {snapshot.frame_index}"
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

    def _table(self, snapshot: Snapshot, is_animated: bool) -> list[Sprite]:
        unit, game, view = self._layout.unit_px, snapshot.game, snapshot.view
        head, body = split(self._layout.board, unit)
        if not is_animated:  # time may have gone back
            view = replace(view, settings=replace(view.settings, reduced_motion=True))
        if self._board.size != view.layout.size:
            self._board = pygame.Surface(view.layout.size, depth=32)
        self._renderer.draw(self._board, view, self.playback.time_s, snapshot.status)
        width, height = self._board.size
        scale = min(body.width / width, body.height / height)
        picture = _scaled(self._board, scale)
        if (pointer := view.cursor.at) and view.cursor.device is Device.MOUSE:
            at = pointer[0] * scale, pointer[1] * scale
            for share, colour in (
                (0.45, paint.INK),
                (0.3, paint.GOLD if view.cursor.is_pressed else paint.WHITE),
            ):
                picture.blit(*paint.centred(paint.disc(round(share * unit), colour), at))
        moves = "… " * (len(game.steps) > 6) + " ".join(str(step.move) for step in game.steps[-6:])
        return [
            title(f"Deal {game.deal}, draw {game.rules.draw}", head, unit, paint.WHITE),
            title(moves, head, unit, align=1),
            *tile(picture, body, unit),
        ]


def _scaled(surface: pygame.Surface, scale: float) -> pygame.Surface:
    return pygame.transform.smoothscale_by(surface, scale).convert(paint.blank((1, 1)))
