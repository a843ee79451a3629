"""Loads the player's data at launch, and saves each change in the background."""

import uuid
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path
from typing import Self

from filelock import BaseFileLock, FileLock, Timeout

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.saved.document import Document
from gesture_solitaire.saved.saved_game import SavedGame, describe
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.saved.statistics import Result, Statistics

NO_RESULTS = Statistics(())


class Store:
    """`Store(player_folder())` for play; `Store(None)` remembers in memory and touches no file.

    Saving neither raises nor waits for the disk. Trouble comes back from `take_problems`.
    """

    def __init__(self, folder: Path | None) -> None:
        self.settings = Settings()
        self.statistics = NO_RESULTS
        self.game: Game | None = None
        """The latest game: at launch, the unfinished one to resume, if any."""
        self.elapsed_s = 0.0
        self._id = ""
        self._begun = False
        self._files = _Files(folder) if folder else None
        if self._files:
            self._load(self._files)

    def save_settings(self, settings: Settings) -> None:
        before, self.settings = asdict(self.settings), settings
        changes = {name: value for name, value in asdict(settings).items() if value != before[name]}
        if changes and (files := self._files):
            files.later(lambda: files.settings.save(lambda stored: replace(stored or settings, **changes)))

    def save_game(self, game: Game, elapsed_s: float) -> None:
        """Call after every change to the game, and before closing. It also keeps the statistics.

        Another deal or other rules make a new game, and the old one is lost if it was begun and not won.
        """
        if self.game is None or (game.deal, game.rules) != (self.game.deal, self.game.rules):
            if self.game and self._begun:
                self._record(self.game)
            self._id, self._begun = uuid.uuid4().hex, False
        self.game, self.elapsed_s = game, elapsed_s
        self._begun |= game.can_undo
        if files := self._files:
            details = (elapsed_s, self._id, self._begun)
            files.later(lambda: files.game.save(lambda _: describe(game, *details), supersedes=True))
        if game.is_won:
            self._record(game)

    def take_problems(self) -> list[str]:
        """Sentences for the player. Each comes once."""
        problems = self._files.problems if self._files else deque()
        return [problems.popleft() for _ in range(len(problems))]

    def flush(self) -> None:
        """Wait until every change so far is written, or has failed to be."""
        if self._files:
            self._files.flush()

    def close(self) -> None:
        if self._files:
            self._files.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _load(self, files: _Files) -> None:
        self.settings = files.settings.load() or Settings()
        self.statistics = files.statistics.load() or NO_RESULTS
        if saved := files.game.load(check=lambda saved: saved.game.start):
            self.elapsed_s, self._id, self._begun = saved.elapsed_s, saved.id, saved.begun
            self.game = saved.game
            if saved.game.is_won:
                self._record(saved.game)  # in case a kill or a full disk kept it out of the statistics
                self.game, self.elapsed_s = None, 0.0

    def _record(self, game: Game) -> None:
        rules, elapsed_s = game.rules, self.elapsed_s
        result = Result(
            self._id,
            game.deal,
            rules.draw,
            rules.scoring,
            game.is_won,
            len(game.steps),
            elapsed_s,
            game.score(elapsed_s),
        )
        before, self.statistics = self.statistics, self.statistics.including([result])
        if self.statistics != before and (files := self._files):
            files.later(lambda: files.statistics.save(lambda stored: (stored or before).including([result])))


class _Files:
    """The three files, and the thread that writes them in the order asked."""

    def __init__(self, folder: Path) -> None:
        self.problems: deque[str] = deque()
        self._reported: set[str] = set()
        game_path, self._claim = _claim_game_file(folder)
        self.settings = Document(folder / "settings.json", Settings, "settings", self._report)
        self.statistics = Document(folder / "statistics.json", Statistics, "statistics", self._report)
        self.game = Document(game_path, SavedGame, "game", self._report)
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="saving")

    def later(self, write: Callable[[], None]) -> None:
        self._writer.submit(write)
        self._writer.submit(self._retry)

    def flush(self) -> None:
        self._writer.submit(self._retry).result()

    def close(self) -> None:
        self.flush()
        self._writer.shutdown()
        if self._claim:
            self._claim.release()

    def _retry(self) -> None:
        for document in (self.statistics, self.settings, self.game):
            document.retry()

    def _report(self, problem: str) -> None:
        if problem not in self._reported:
            self._reported.add(problem)
            self.problems.append(problem)


def _claim_game_file(folder: Path) -> tuple[Path, BaseFileLock | None]:
    """Each running copy has a saved game of its own. The system frees the claim if the copy is killed."""
    for copy in count(1):
        name = "game" if copy == 1 else f"game-{copy}"
        claim = FileLock(folder / f".{name}.lock", thread_local=False)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            claim.acquire(blocking=False)
        except Timeout:
            continue
        except OSError:  # the folder is read-only, which the first save will say
            return folder / f"{name}.json", None
        return folder / f"{name}.json", claim
    raise AssertionError
