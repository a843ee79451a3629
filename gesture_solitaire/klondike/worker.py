"""The solver in a process of its own, so that it never takes the interpreter from drawing or tracking.

A plain subprocess, because `multiprocessing` would import the whole program again in the child. Jobs
and answers are pickled over its standard input and output. When the parent ends, however abruptly,
the pipe closes and the child ends too.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from queue import SimpleQueue
from typing import IO, NamedTuple

from gesture_solitaire.klondike.dealer import Found, Order
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.klondike.solver.search import Solution, solve

AHEAD_NODES = 4_000
"""For the next deal, found while the player is busy, so that harder deals come up too."""

type Answer = Solution | Found | None


class Job(NamedTuple):
    position: Position
    rules: Rules
    nodes: int


class Worker:
    """No method waits. A new job abandons the one in hand, which then gets no answer."""

    def __init__(self) -> None:
        self.is_alive = True
        self._jobs: SimpleQueue[Job | Order | None] = SimpleQueue()
        self._answers: SimpleQueue[tuple[Job | Order, Answer]] = SimpleQueue()
        threading.Thread(target=self._run, name="solver jobs", daemon=True).start()

    def submit(self, job: Job | Order) -> None:
        self._jobs.put(job)

    def answers(self) -> Iterator[tuple[Job | Order, Answer]]:
        while not self._answers.empty():
            yield self._answers.get()

    def close(self) -> None:
        self._jobs.put(None)

    def _run(self) -> None:
        with contextlib.suppress(OSError), _start_process() as process:
            assert process.stdin is not None
            threading.Thread(target=self._listen, args=[process.stdout], daemon=True).start()
            for job in iter(self._jobs.get, None):
                _send(job, process.stdin)
            process.kill()
        self.is_alive = False

    def _listen(self, stream: IO[bytes]) -> None:
        with contextlib.suppress(EOFError, OSError, ValueError, pickle.UnpicklingError):
            while True:
                self._answers.put(pickle.load(stream))
        self.close()


def _start_process() -> subprocess.Popen[bytes]:
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, "-c", f"from {__name__} import serve; serve()"],
        cwd=Path(__file__).parents[2],  # finds this copy of the package, not what the player's folder holds
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # Ctrl-C reaches the child too
        creationflags=flags,
    )


def _send(message: object, stream: IO[bytes]) -> None:
    pickle.dump(message, stream)
    stream.flush()


def serve() -> None:
    """The child's side."""
    if sys.platform != "win32":
        os.nice(10)
    jobs: SimpleQueue[Job | Order] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    def is_superseded() -> bool:
        return not jobs.empty()

    threading.Thread(target=listen, daemon=True).start()
    while True:
        job = jobs.get()
        answer = solve(*job, is_superseded) if isinstance(job, Job) else job.find(AHEAD_NODES, is_superseded)
        if jobs.empty():
            _send((job, answer), sys.stdout.buffer)
