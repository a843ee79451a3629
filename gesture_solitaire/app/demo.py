"""A drawn hand wins a game through the real pipeline. This much needs no window."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from gesture_solitaire.app.pipeline import HandPipeline, TrackingResult
from gesture_solitaire.app.recording import USUAL_SIZE, Opening
from gesture_solitaire.app.session import Session
from gesture_solitaire.gestures.tuning import Tuning
from gesture_solitaire.klondike.cards import DECK
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.pointer import CameraView, Trigger
from gesture_solitaire.progress import progress
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.simulation.arm import Arm, Body
from gesture_solitaire.simulation.desk import Desk, Scene
from gesture_solitaire.simulation.player import Camera, Player, winning_plan
from gesture_solitaire.simulation.room import Room
from gesture_solitaire.table.inputs import Input, Tick
from gesture_solitaire.table.table import Table

SHORT_DEALS = {1: 358, 3: 70}
"""For each draw, a deal that is quickly won."""
SCENE = Scene(radius_px=44, sleeve_bgr=(110, 70, 50), table_bgr=(74, 104, 134), skin_bgr=(150, 176, 226))


FACING_SCENE = replace(SCENE, radius_px=40, shadow=0.0)
SCAN_S = 0.75


class Demo:
    """Raises `UserError` for a deal that the solver does not win."""

    def __init__(
        self,
        deal: int | None = None,
        draw: int | None = None,
        body: Body | None = None,
        trigger: Trigger = Trigger.FIST,
    ) -> None:
        self._body, self._trigger = body or Body(), trigger
        rules = Rules(draw or 1)
        self._game = Game(deal or SHORT_DEALS[rules.draw], rules)
        self._plan = winning_plan(self._game)

    def opening(self, looks: Settings | None = None, size: tuple[int, int] = USUAL_SIZE) -> Opening:
        """The table looks and sounds as in `looks`, but plays as the scripted player expects."""
        settings = replace(looks or Settings(), auto_home=True, lesson_done=True)
        settings = replace(settings, trigger=self._trigger, dwell_s=Settings.dwell_s, scan_s=SCAN_S)
        return Opening.of(
            self._game,
            replace(settings, draw=self._game.rules.draw, live_verdict=False, show_camera=True),
            size,
        )

    def track(self, session: Session) -> Iterator[TrackingResult | Input]:
        """Give each to the session before asking for the next: the player steers by the result."""
        stage = Room(FACING_SCENE) if self._body.view is CameraView.FACING else Desk(SCENE)
        scene, random = stage.scene, np.random.default_rng(self._game.deal)
        player = Player(session.table, self._plan, Arm(0, scene.radius_px, scene.size, random, self._body))
        pipeline = HandPipeline(is_recording=session.recorder is not None)
        yield pipeline.process(Tuning(self._body.view, trigger=self._trigger))
        yield from inputs_of(player, stage.shoot, pipeline, session.table)

    def run_headless(self, record: Path | None = None, force: bool = False) -> Session:
        bar = progress(DECK, "Playing", "cards")
        with bar, Session(self.opening(), record=record, force=force) as session:
            for result in self.track(session):
                session.handle(result)
                bar.update(sum(session.table.game.position.foundations) - bar.n)
        return session


def inputs_of(
    player: Player, camera: Camera, pipeline: HandPipeline, table: Table
) -> Iterator[TrackingResult | Input]:
    """All that a scripted player's game puts in: what the camera sees, the keys, and the passing time."""
    for frame in player.film(camera):
        yield from player.take_keys()
        if frame.time_s >= table.next_due_s:
            yield Tick(frame.time_s)
        tuning = pipeline.control.tuning
        if not tuning.trigger.uses_grip and tuning.is_carrying != bool(table.carry):
            yield pipeline.process(replace(tuning, is_carrying=bool(table.carry)))
        yield pipeline.process(frame)
