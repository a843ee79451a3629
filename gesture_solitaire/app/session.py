"""A table joined to the solver, the player's files and a recording. It needs no window."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Self

from gesture_solitaire.app.pipeline import CameraInput, TrackingResult
from gesture_solitaire.app.recording import Ending, Opening, to_fields
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.recorder import Recorder
from gesture_solitaire.klondike.advice import Advice
from gesture_solitaire.klondike.advisor import Advisor
from gesture_solitaire.klondike.deals import random_deal
from gesture_solitaire.klondike.difficulty import Difficulty
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import format_line
from gesture_solitaire.saved.statistics import HandPlay, Statistics
from gesture_solitaire.saved.store import Store
from gesture_solitaire.table.effects import DealWanted, Effect, GameChanged, SettingsChanged, StatisticsReset
from gesture_solitaire.table.inputs import Advised, Deal, History, Input, Notice, Tallied


class Session:
    """With no store nothing is saved. With no advisor, advice and deals must be given as inputs."""

    def __init__(
        self,
        opening: Opening,
        store: Store | None = None,
        advisor: Advisor | None = None,
        record: Path | None = None,
        force: bool = False,
    ) -> None:
        self.table = opening.table()
        self.frame_count = 0
        self.recorder = Recorder(record, opening, force) if record else None
        self._has_told_recorder_problem = False
        self._told_failure = ""
        self._store = store
        self._advisor = advisor
        self._first_game = self.table.game
        self._advised: tuple[Game, Advice] | None = None
        self._tallied: tuple[Statistics, date] | None = None

    @property
    def is_thinking(self) -> bool:
        """Call `poll` again soon."""
        return self._advised is not None and self._advised[1].thinking

    @property
    def spares_saved_game(self) -> bool:
        """Whether another deal was asked for at launch, and no move has yet given up the saved one."""
        saved, game = self._store.game if self._store else None, self.table.game
        is_untouched = game.steps is self._first_game.steps and game.is_same_deal(self._first_game)
        return bool(is_untouched and saved and saved.can_undo and not saved.is_same_deal(game))

    def handle(self, event: Input | TrackingResult) -> list[Effect]:
        effects = self._feed(event)
        return effects + self.poll()

    def poll(self) -> list[Effect]:
        """Pass on any news from the recorder, the solver or the files."""
        news: list[Input] = []
        if self.recorder and self.recorder.problem and not self._has_told_recorder_problem:
            self._has_told_recorder_problem = True
            news.append(Notice(self.recorder.problem))
        if self._advisor:
            game, advice = self.table.game, self._advisor.advise(self.table.game)
            if self._advised is None or self._advised[0] is not game or self._advised[1] != advice:
                self._advised = game, advice
                news.append(Advised(advice))
        if store := self._store:
            statistics, today = store.statistics, date.today()
            if (statistics, today) != self._tallied:
                self._tallied = statistics, today
                news += Tallied(statistics.summary(1), statistics.summary(3), today), History(statistics)
            if problems := store.take_problems():
                news.append(Notice(" ".join(problems)))
            if (failure := store.failure) != self._told_failure:
                self._told_failure = failure
                news.append(Notice(failure, lasting=True))
        return [effect for event in news for effect in self._feed(event)]

    def save(self) -> None:
        """Moves are saved as they are made. This adds the time spent since."""
        self._count(self.table.exercise.take())
        if self._store and not self.spares_saved_game:
            self._store.save_game(self.table.game, self.table.elapsed_s)

    def summary(self) -> dict[str, object]:
        """What `demo --json` and `replay --json` print."""
        game = self.table.game
        return {
            "deal": game.deal,
            "draw": game.rules.draw,
            "won": game.is_won,
            "moves": format_line(game.moves),
            "frames": self.frame_count,
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.recorder:
            self.recorder.add_entry(to_fields(Ending.of(self.table.game)))
            self.recorder.close()

    def _count(self, play: HandPlay) -> None:
        if self._store and play != HandPlay():
            self._store.change_statistics(partial(Statistics.with_hand_play, day=date.today(), more=play))

    def _record(self, item: Input | CameraInput) -> None:
        if isinstance(item, Frame):
            self.frame_count += 1
            if self.recorder:
                self.recorder.add_frame(item)
        elif self.recorder and not isinstance(item, History):
            self.recorder.add_entry(to_fields(item))

    def _feed(self, event: Input | TrackingResult) -> list[Effect]:
        self._record(event.input if isinstance(event, TrackingResult) else event)
        if isinstance(event, TrackingResult) and event.status.view:
            self.table.see_view(event.status.view)
        # Nothing comes between the events of one frame, since a replay could not put it there.
        inputs: Sequence[Input] = event.events if isinstance(event, TrackingResult) else [event]
        effects = [effect for each in inputs for effect in self.table.handle(each)]
        for effect in tuple(effects):
            match effect:
                case GameChanged(game, elapsed_s) if self._store and not self.spares_saved_game:
                    self._store.save_game(game, elapsed_s)
                case SettingsChanged(changes) if self._store:
                    self._store.save_settings(replace(self._store.settings, **changes))
                case DealWanted() if self._advisor:
                    effects += self._feed(Deal(_choose_deal(self._advisor, effect), effect.difficulty))
                case StatisticsReset() if self._store:
                    self._store.change_statistics(Statistics.reset)
                case HandPlay():
                    self._count(effect)
        return effects


def first_game(store: Store, advisor: Advisor, deal: int | None, draw: int | None) -> tuple[Game, float]:
    """The saved game and its clock, unless another deal or draw is asked for."""
    saved = store.game
    if saved and deal in (None, saved.deal) and draw in (None, saved.rules.draw):
        return saved, store.elapsed_s
    rules = replace(store.settings.rules, draw=draw or store.settings.draw)
    if deal:
        return Game(deal, rules), 0.0
    wanted = DealWanted(rules, store.settings.winnable_only, store.settings.difficulty)
    return Game(_choose_deal(advisor, wanted), rules, difficulty=wanted.difficulty), 0.0


def _choose_deal(advisor: Advisor, wanted: DealWanted) -> int:
    if wanted.winnable or wanted.difficulty is not Difficulty.ANY:
        return advisor.winnable_deal(wanted.rules, wanted.difficulty)
    return random_deal()
