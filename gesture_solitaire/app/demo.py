"""A drawn hand wins a game through the real pipeline. This much needs no window."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from gesture_solitaire.app.pipeline import HandPipeline, TrackingResult
from gesture_solitaire.app.recording import USUAL_SIZE, Opening
from gesture_solitaire.app.session import Session
from gesture_solitaire.klondike.cards import DECK
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.progress import progress
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.simulation.arm import Arm
from gesture_solitaire.simulation.desk import Desk, Scene
from gesture_solitaire.simulation.player import Player, winning_plan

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

    def track(self, session: Session) -> Iterator[TrackingResult]:
        """Give each result to the session before asking for the next: the player steers by the result."""
        arm = Arm(SCENE.turn_degrees, SCENE.radius_px, SCENE.size, np.random.default_rng(self._game.deal))
        frames = Player(session.table, self._plan, arm).film(Desk(SCENE).shoot)
        return map(HandPipeline(is_recording=session.recorder is not None).process, frames)

    def run_headless(self, record: Path | None = None, force: bool = False) -> Session:
        bar = progress(DECK, "Playing", "cards")
        with bar, Session(self.opening(), record=record, force=force) as session:
            for result in self.track(session):
                session.handle(result)
                bar.update(sum(session.table.game.position.foundations) - bar.n)
        return session
