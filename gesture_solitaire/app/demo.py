"""A drawn hand wins a game through the real pipeline. This much needs no window."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from gesture_solitaire.app.pipeline import Pipeline
from gesture_solitaire.app.script import USUAL_SIZE, Opening
from gesture_solitaire.app.watcher import Seen, Watcher
from gesture_solitaire.klondike.cards import DECK
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.progress import progress
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.simulation.arm import Arm
from gesture_solitaire.simulation.desk import Desk, Scene
from gesture_solitaire.simulation.plan import winning_plan
from gesture_solitaire.simulation.player import Player

SHORT_DEALS = {1: 358, 3: 70}
"""For each draw, a deal that is quickly won."""
SCENE = Scene(radius_px=44, sleeve_bgr=(110, 70, 50), table_bgr=(74, 104, 134), skin_bgr=(150, 176, 226))


class Demo:
    """Raises `UserError` for a deal that the solver does not win."""

    def __init__(self, deal: int | None = None, draw: int | None = None) -> None:
        rules = Rules(draw or 1)
        self._game = Game(deal or SHORT_DEALS[rules.draw], rules)
        self._plan = winning_plan(self._game)

    def opening(self, looks: Settings | None = None, size: tuple[int, int] = USUAL_SIZE) -> Opening:
        """The table looks and sounds as in `looks`, but plays as the scripted player expects."""
        settings = replace(looks or Settings(), auto_home=True, dwell=False, lesson_done=True)
        return Opening.of(
            self._game,
            replace(settings, draw=self._game.rules.draw, live_verdict=False, show_camera=True),
            size,
        )

    def sights(self, pipeline: Pipeline) -> Iterator[Seen]:
        """Hand each to the pipeline before asking for the next: the player steers by the result."""
        arm = Arm(SCENE.turn_degrees, SCENE.radius_px, SCENE.size, np.random.default_rng(self._game.deal))
        frames = Player(pipeline.table, self._plan, arm).film(Desk(SCENE).shoot)
        return map(Watcher(is_recording=pipeline.recorder is not None).see, frames)

    def run_headless(self, record: Path | None = None, force: bool = False) -> Pipeline:
        bar = progress(DECK, "Playing", "cards")
        with bar, Pipeline(self.opening(), record=record, force=force) as pipeline:
            for seen in self.sights(pipeline):
                pipeline.handle(seen)
                bar.update(sum(pipeline.table.game.position.foundations) - bar.n)
        return pipeline
