"""A table joined to the solver and the player's files. It needs no window."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gesture_solitaire.app.watcher import Seen, Sight
from gesture_solitaire.klondike.advice import Advice
from gesture_solitaire.klondike.advisor import Advisor
from gesture_solitaire.klondike.deals import random_deal
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.saved.statistics import Statistics
from gesture_solitaire.saved.store import Store
from gesture_solitaire.table.effects import DealWanted, Effect, GameChanged, SettingsChanged
from gesture_solitaire.table.inputs import Advised, Deal, Input, Notice, Tallied
from gesture_solitaire.table.table import Table


class Session:
    """With no store nothing is saved. With no advisor, advice and deals must be given as inputs."""

    def __init__(self, table: Table, store: Store | None = None, advisor: Advisor | None = None) -> None:
        self.table = table
        self.listeners: list[Callable[[Input | Sight], None]] = []
        """Each is told of every input and sight, in order: all that a recording needs."""
        self._store = store
        self._advisor = advisor
        self._opening = table.game
        self._advised: tuple[Game, Advice] | None = None
        self._tallied: Statistics | None = None

    @property
    def is_thinking(self) -> bool:
        """Call `poll` again soon."""
        return self._advised is not None and self._advised[1].thinking

    @property
    def spares_saved_game(self) -> bool:
        """Whether another deal was asked for at launch, and no move has yet given up the saved one."""
        saved, game = self._store.game if self._store else None, self.table.game
        is_untouched = game is self._opening
        return bool(
            is_untouched and saved and saved.can_undo and (saved.deal, saved.rules) != (game.deal, game.rules)
        )

    def handle(self, event: Input | Seen) -> list[Effect]:
        effects = self._feed(event)
        return effects + self.poll()

    def poll(self) -> list[Effect]:
        """Pass on any news from the solver or the files."""
        news: list[Input] = []
        if self._advisor:
            game, advice = self.table.game, self._advisor.advise(self.table.game)
            if self._advised is None or self._advised[0] is not game or self._advised[1] != advice:
                self._advised = game, advice
                news.append(Advised(advice))
        if store := self._store:
            if store.statistics is not self._tallied:
                self._tallied = store.statistics
                news.append(Tallied(store.statistics.summary(1), store.statistics.summary(3)))
            if problems := store.take_problems():
                news.append(Notice(" ".join(problems)))
        return [effect for event in news for effect in self._feed(event)]

    def save(self) -> None:
        """Moves are saved as they are made. This adds the time spent since."""
        if self._store and not self.spares_saved_game:
            self._store.save_game(self.table.game, self.table.elapsed_s)

    def _feed(self, event: Input | Seen) -> list[Effect]:
        for listener in self.listeners:
            listener(event.sight if isinstance(event, Seen) else event)
        # Nothing comes between the events of one frame, since a replay could not put it there.
        inputs: Sequence[Input] = event.events if isinstance(event, Seen) else [event]
        effects = [effect for each in inputs for effect in self.table.handle(each)]
        for effect in tuple(effects):
            match effect:
                case GameChanged(game, elapsed_s) if self._store and not self.spares_saved_game:
                    self._store.save_game(game, elapsed_s)
                case SettingsChanged(changes) if self._store:
                    self._store.save_settings(replace(self._store.settings, **changes))
                case DealWanted(rules, winnable) if self._advisor:
                    effects += self._feed(Deal(choose_deal(self._advisor, rules, winnable)))
        return effects


def choose_deal(advisor: Advisor, rules: Rules, winnable: bool) -> int:
    return advisor.winnable_deal(rules) if winnable else random_deal()
