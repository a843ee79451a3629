"""The workbench on footage: it can be paused and stepped, and shows the game that the hand plays."""

from dataclasses import replace
from math import inf

import pygame

from gesture_solitaire.app.loop import FRAME_S
from gesture_solitaire.pointer import Device
from gesture_solitaire.table.inputs import Key
from gesture_solitaire.ui import paint
from gesture_solitaire.ui.canvas import Sprite
from gesture_solitaire.ui.renderer import Renderer
from gesture_solitaire.vision.hand import Stage
from gesture_solitaire.widgets.geometry import Box
from gesture_solitaire.widgets.sheet import Sheet
from gesture_solitaire.workbench.bench import Bench
from gesture_solitaire.workbench.grid import Exhibit
from gesture_solitaire.workbench.playback import Playback
from gesture_solitaire.workbench.sprites import CORNER_PX
from gesture_solitaire.workbench.tiles import Tile
from gesture_solitaire.workbench.transport import Transport

SPEED_KEYS = {"down": -1, "-": -1, "up": 1, "=": 1, "+": 1}
LEAPS_S = {"page up": -5.0, "page down": 5.0, "end": inf}
TABLE = Tile("Table", "The game as this hand plays it, and its latest moves.")


class ReplayBench(Bench):
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.transport = Transport(playback)
        self._renderer, self._board = Renderer(), pygame.Surface((1, 1))
        super().__init__(TABLE, playback.replay.without, self.transport)

    @property
    def exhibit(self) -> Exhibit:
        snapshot, game = self.playback.snapshot, self.playback.snapshot.game
        return Exhibit(
            snapshot.stages,
            snapshot.status.message,
            self.playback.is_playing or self.playback.is_seeking,
            self._table,
            f"Deal {game.deal}, draw {game.rules.draw}",
            "… " * (len(game.steps) > 6) + " ".join(str(step.move) for step in game.steps[-6:]),
            "Camera" if snapshot.frame_index is None else f"Frame {snapshot.frame_index}",
        )

    def handle(self, message: object) -> None:
        match message:
            case Key(name) if name in SPEED_KEYS:
                self.playback.change_speed(SPEED_KEYS[name])
            case Key(name) if name in LEAPS_S:
                self.playback.seek(self.playback.snapshot.time_s + LEAPS_S[name])
            case _:
                super().handle(message)

    def advance(self, now_s: float) -> bool:
        playback = self.playback
        playback.update(now_s)
        self.next_due_s = playback.next_due_s
        if self._is_animated:
            self.next_due_s = max(now_s + FRAME_S, 0 if self._renderer.is_moving else playback.next_due_s)
        return True

    def toggle_stage(self, stage: Stage) -> None:
        self.playback.toggle_stage(stage)

    def fill_bar(self, sheet: Sheet, width: float) -> None:
        self.transport.fill(sheet, width)

    def overlay(self, now_s: float) -> list[Sprite]:
        return self.transport.timeline_sprites()

    @property
    def _is_animated(self) -> bool:
        return self.playback.is_playing and not self.playback.is_seeking

    def _table(self, box: Box, unit_px: int) -> list[Sprite]:
        snapshot, view = self.playback.snapshot, self.playback.snapshot.view
        if not self._is_animated:  # time may have gone back
            view = replace(view, settings=replace(view.settings, reduced_motion=True))
        if self._board.size != view.layout.size:
            self._board = pygame.Surface(view.layout.size, depth=32)
        self._renderer.draw(self._board, view, self.playback.time_s, snapshot.status)
        width, height = self._board.size
        scale = min(box.width / width, box.height / height)
        picture = pygame.transform.smoothscale_by(self._board, scale).convert(paint.blank((1, 1)))
        if (pointer := view.cursor.at) and view.cursor.device is Device.MOUSE:
            at = pointer[0] * scale, pointer[1] * scale
            for share, colour in (
                (0.45, paint.INK),
                (0.3, paint.GOLD if view.cursor.is_pressed else paint.WHITE),
            ):
                picture.blit(*paint.centred(paint.disc(round(share * unit_px), colour), at))
        return [paint.placed(paint.round_corners(picture, CORNER_PX), box)]
