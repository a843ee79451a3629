"""Loads the player's data at launch, and saves each change in the background."""

import re
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass, fields, replace
from itertools import count
from pathlib import Path
from typing import Self

import msgspec
from filelock import FileLock, Timeout

from gesture_solitaire import storage
from gesture_solitaire.capture.address import is_address
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.saved.document import Document
from gesture_solitaire.saved.saved_game import SavedGame, describe
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.saved.statistics import Result, Statistics
from gesture_solitaire.saved.typed import understand

NO_RESULTS = Statistics(())
NETWORK_CAMERA = "(network camera)"
"""Stands for an address in the settings, which people paste into bug reports."""
RETRY_S = 2.0
LONGEST_WAIT_S = 3.0


@dataclass(frozen=True)
class CameraAddress:
    address: str | None = None


class Store:
    """`Store(player_folder())` for play; `Store(None)` remembers in memory and touches no file.

    Saving never raises. Trouble shows in `failure` and `take_problems`.
    """

    def __init__(self, folder: Path | None, resume: bool = True) -> None:
        """Without `resume`, the saved games are left to any copy of the game that starts meanwhile."""
        self.settings = Settings()
        self.statistics = NO_RESULTS
        self.game: Game | None = None
        """The latest game: at launch, the unfinished one to resume, if any."""
        self.elapsed_s = 0.0
        self._address: str | None = None
        self._id = ""
        self._begun = False
        self._played_at_s = 0.0
        self._files = _Files(folder) if folder else None
        if self._files:
            self._load(self._files, resume)

    @property
    def camera(self) -> str | None:
        """The remembered camera's name or address."""
        return self._address if self.settings.camera_name == NETWORK_CAMERA else self.settings.camera_name

    @property
    def failure(self) -> str:
        """A sentence for the player while any change cannot be saved, and empty once all are."""
        return self._files.failure if self._files else ""

    def save_settings(self, settings: Settings) -> None:
        """An address given as `camera_name` goes to a private file, and `camera` gives it back."""
        if settings.camera_name and is_address(settings.camera_name):
            self._save_address(settings.camera_name)
            settings = replace(settings, camera_name=NETWORK_CAMERA)
        elif self.settings.camera_name == NETWORK_CAMERA != settings.camera_name:
            self._save_address(None)
        before, self.settings = self.settings, settings
        values = {field.name: getattr(settings, field.name) for field in fields(settings)}
        changes = {name: value for name, value in values.items() if value != getattr(before, name)}
        if changes and (files := self._files):
            files.save(files.settings, lambda stored: replace(stored or settings, **changes))

    def save_game(self, game: Game, elapsed_s: float) -> None:
        """Call after every change to the game, and before closing. It also keeps the statistics.

        It first waits for the save before, so that a kill can cost one move and no more. Another deal or
        other rules make a new game, and the old one is lost if it was begun and not won.
        """
        if files := self._files:
            files.catch_up()
        if self.game is None or not game.is_same_deal(self.game):
            if self.game and self._begun:
                self._record(Result.of(self.game, self.elapsed_s, self._id, self._played_at_s))
            self._id, self._begun = uuid.uuid4().hex, False
        if game != self.game:
            self._played_at_s = time.time()
        self.game, self.elapsed_s = game, elapsed_s
        self._begun |= game.can_undo
        if files and files.game:
            details = (elapsed_s, self._id, self._begun, self._played_at_s)
            files.save(files.game, lambda _: describe(game, *details), supersedes=True)
        if game.is_won:
            self._record(Result.of(game, elapsed_s, self._id, self._played_at_s))

    def change_statistics(self, change: Callable[[Statistics], Statistics]) -> None:
        before, self.statistics = self.statistics, change(self.statistics)
        if self.statistics != before and (files := self._files):
            files.save(files.statistics, lambda stored: change(stored or before))

    def take_problems(self) -> list[str]:
        """Sentences for the player about files that could not be read. Each comes once."""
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

    def _load(self, files: _Files, resume: bool) -> None:
        with ExitStack() as locked:
            with suppress(OSError):  # the folder is read-only, which the first save will say
                locked.enter_context(storage.writing_lock(files.folder))
                for folder in (files.folder, *files.folder.glob("*/")):
                    storage.remove_leftovers(folder, "*.json")
            self.settings = files.settings.load() or Settings()
            self._address = (files.address.load() or CameraAddress()).address
            self.statistics = files.statistics.load() or NO_RESULTS
            games = files.claim_game() if resume else []
        self.save_settings(self.settings)  # moves out an address that was typed there, or left by 0.1.0
        for saved in games:
            if saved.game.is_won:  # a kill or a full disk may have kept it out of the statistics
                self._record(Result.of(saved.game, saved.elapsed_s, saved.id, saved.played_at_s))
        if games and not (saved := games[0]).game.is_won:
            self.game, self.elapsed_s = saved.game, saved.elapsed_s
            self._id, self._begun, self._played_at_s = saved.id, saved.begun, saved.played_at_s

    def _save_address(self, address: str | None) -> None:
        self._address = address
        if files := self._files:
            files.save(files.address, lambda _: CameraAddress(address), supersedes=True)

    def _record(self, result: Result) -> None:
        self.change_statistics(lambda statistics: statistics.including([result]))


class _Files:
    """The player's files, and the thread that writes them in the order asked."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problems: deque[str] = deque()
        self._reported: set[str] = set()
        self.settings = Document(folder, "settings.json", "settings", understand, self._report)
        self.address = self._document("private/camera.json", "camera's address", CameraAddress)
        self.statistics = self._document("statistics.json", "statistics", Statistics)
        self.game: Document[SavedGame] | None = None
        self._claim = ExitStack()
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="saving")
        self._latest: Future[None] | None = None
        self._overdue: Future[None] | None = None
        self._closed = threading.Event()
        self._retrier = threading.Thread(target=self._keep_retrying, name="retrying", daemon=True)
        self._retrier.start()

    @property
    def failure(self) -> str:
        if self._overdue and not self._overdue.done():
            return f"Your game is not saved yet: the disk that holds {self.folder} does not answer."
        documents = (self.game, self.statistics, self.settings, self.address)
        return next((each.failure for each in documents if each and each.failure), "")

    def claim_game(self) -> list[SavedGame]:
        """Take the file of the game last played that no running copy has. Lists that game before the others.

        A game under way comes before one that is won or was only dealt, so that none is left out of reach.
        The system frees a claim if its copy is killed.
        """
        names = {
            path.stem for path in self.folder.glob("game-*.json") if re.fullmatch(r"game-\d+", path.stem)
        }
        free = []
        for name in sorted({"game", *names}):
            if claim := self._lock(name):
                document = self._document(f"{name}.json", "game", SavedGame)
                free.append((document.load(check=lambda saved: saved.game), document, claim))
        if not free:
            name, claim = next((name, c) for n in count(2) if (c := self._lock(name := f"game-{n}")))
            free.append((None, self._document(f"{name}.json", "game", SavedGame), claim))
        free.sort(key=lambda slot: _precedence(*slot[:2]), reverse=True)
        _, self.game, self._claim = free[0]
        for _, _, claim in free[1:]:
            claim.close()
        return [saved for saved, _, _ in free if saved]

    def save[T](
        self, document: Document[T], change: Callable[[T | None], T], supersedes: bool = False
    ) -> None:
        self._writer.submit(document.change, change, supersedes)
        self._latest = self._writer.submit(self._write_all)

    def catch_up(self) -> None:
        """Wait for the saves so far, unless they are failing: the player knows, and play should go on."""
        if self._latest and not self.failure and wait([self._latest], LONGEST_WAIT_S).not_done:
            self._overdue = self._latest

    def flush(self) -> None:
        self._writer.submit(self._write_all).result()

    def close(self) -> None:
        self._closed.set()
        self._retrier.join()
        self.flush()
        self._writer.shutdown()
        self._claim.close()

    def _document[T](self, name: str, subject: str, kind: type[T]) -> Document[T]:
        def parse(fields: dict[str, object]) -> tuple[T, list[str]]:
            return msgspec.convert(fields, kind, strict=False), []

        return Document(self.folder, name, subject, parse, self._report)

    def _lock(self, name: str) -> ExitStack | None:
        """None if a running copy has it."""
        claim = ExitStack()
        try:
            lock = FileLock(self.folder / f".{name}.lock", blocking=False, thread_local=False)
            claim.enter_context(lock)
        except Timeout:
            return None
        except OSError:  # in a read-only folder no copy can write, so none needs a claim
            pass
        return claim

    def _write_all(self) -> None:
        # A result goes before the game that replaces it, and an address before the setting that names it.
        for document in (self.statistics, self.address, self.settings, self.game):
            if document:
                document.write()

    def _keep_retrying(self) -> None:
        while not self._closed.wait(RETRY_S):
            if self.failure:
                self.flush()

    def _report(self, problem: str) -> None:
        if problem not in self._reported:
            self._reported.add(problem)
            self.problems.append(problem)


def _precedence(saved: SavedGame | None, document: Document[SavedGame]) -> tuple[int, float]:
    if saved is None:
        return -1, 0
    return saved.begun and not saved.game.is_won, saved.played_at_s or document.path.stat().st_mtime
