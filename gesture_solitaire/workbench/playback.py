"""Plays a replay in time: pause, step, speed and seeking. It draws nothing."""

from collections import deque
from dataclasses import dataclass
from math import inf
from time import perf_counter

from gesture_solitaire.app.replay import Replay
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.library.stages import Stages
from gesture_solitaire.table.view import View
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.vision.hand import Stage

SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
CACHE_BYTES, MOST_CACHED = 60_000_000, 150
"""Recent frames are kept for stepping back. The tracker has a memory, so older ones mean starting again."""
LONGEST_WAIT_S = 1.0
"""A longer gap in a recording, as when the player was calibrating, is skipped."""
WORK_S = 0.06
"""Tracking stops after this long, so that the window is drawn and stays responsive."""


@dataclass(frozen=True)
class Snapshot:
    """All that is shown of one moment."""

    number: int
    time_s: float
    frame_index: int | None
    status: HandStatus
    stages: Stages | None
    game: Game
    view: View


@dataclass(frozen=True)
class SeekTarget:
    """Where a step or a seek is going."""

    number: int = 0
    time_s: float = -inf

    def is_reached(self, snapshot: Snapshot) -> bool:
        return snapshot.number >= self.number and snapshot.time_s >= self.time_s


class Playback:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.speed = 1.0
        self.is_playing = True
        self.duration_s = replay.duration_s
        self._cache: deque[Snapshot] = deque()
        self._target: SeekTarget | None = None
        self._updated_s: float | None = None
        self._rewind()

    @property
    def snapshot(self) -> Snapshot:
        return self._cache[self._number - self._cache[0].number]

    @property
    def time_s(self) -> float:
        """During play it runs on between moments."""
        return self._head_s if self.is_playing and not self.is_seeking else self.snapshot.time_s

    @property
    def is_seeking(self) -> bool:
        return self._target is not None

    @property
    def is_at_end(self) -> bool:
        return self._next() is None

    @property
    def next_due_s(self) -> float:
        """When to call `update` again."""
        if self._target or (self.is_playing and self._updated_s is None):
            return 0.0
        if not self.is_playing or self._updated_s is None or (coming := self._next()) is None:
            return inf
        return self._updated_s + max(0.0, coming.time_s - self._head_s) / self.speed

    def toggle(self) -> None:
        if not self.is_playing and self.is_at_end:
            self._rewind()
        self.is_playing, self._updated_s, self._target = not self.is_playing, None, None

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]

    def step(self, count: int) -> None:
        self.is_playing = False
        start = self._target.number if self._target and self._target.number else self._number
        self._look_for(SeekTarget(number=max(0, start + count)))

    def seek(self, time_s: float) -> None:
        self._look_for(SeekTarget(time_s=time_s))

    def toggle_stage(self, stage: Stage) -> None:
        """In play it holds from here on. To change a frame that is already tracked, all start again."""
        self.replay.without ^= {stage}
        if not self.is_playing or self._cache[-1].number > self._number + 1:
            self._target = self._target or SeekTarget(number=self._number)
            self._rewind()

    def update(self, now_s: float) -> None:
        """Play on to where the clock, or the last step or seek, says."""
        stop_s = perf_counter() + WORK_S
        if self._target:
            while not self._target.is_reached(self.snapshot) and self._advance():
                if perf_counter() > stop_s:
                    return
            self._target = self._updated_s = None
        if not self.is_playing:
            return
        if self._updated_s is None:
            self._head_s = self.snapshot.time_s
        else:
            self._head_s += (now_s - self._updated_s) * self.speed
        self._updated_s = now_s
        while (coming := self._next()) and coming.time_s <= self._head_s + 1e-9:
            self._advance()
            if perf_counter() > stop_s:  # this machine cannot keep up, and no frame may be left out
                self._head_s = self.snapshot.time_s
                return
        if coming:
            self._head_s = max(self._head_s, coming.time_s - LONGEST_WAIT_S)
        self.is_playing = coming is not None

    def _look_for(self, target: SeekTarget) -> None:
        oldest = self._cache[0]
        if oldest.number > 0 and target.is_reached(oldest) and target.number != oldest.number:
            self._rewind()
        self._number, self._target = self._cache[0].number, target

    def _rewind(self) -> None:
        self._moments = self.replay.play()
        self._cache.clear()
        self._number, self._head_s = 0, 0.0
        self._read_next()

    def _advance(self) -> bool:
        moved = self._next() is not None
        self._number += moved
        return moved

    def _next(self) -> Snapshot | None:
        if self.snapshot is self._cache[-1]:
            self._read_next()
        return (
            None
            if self.snapshot is self._cache[-1]
            else self._cache[self._number + 1 - self._cache[0].number]
        )

    def _read_next(self) -> None:
        if (moment := next(self._moments, None)) is None:
            self.duration_s = self._cache[-1].time_s
            return
        table, picture = self.replay.session.table, moment.status.frame
        tracker, hand = self.replay.pipeline.tracker, moment.status.hand
        last = self._cache[-1] if self._cache else None
        self._cache.append(
            Snapshot(
                number=last.number + 1 if last else 0,
                time_s=moment.time_s,
                frame_index=moment.frame.index if moment.frame else None,
                status=moment.status,
                stages=None if picture is None else Stages.of(tracker, picture, moment.time_s, hand),
                game=table.game,
                view=table.view,
            )
        )
        self.duration_s = max(self.duration_s, moment.time_s)
        room = MOST_CACHED if picture is None else min(MOST_CACHED, max(8, CACHE_BYTES // picture.nbytes))
        while len(self._cache) > room and self._cache[0].number < self._number:
            self._cache.popleft()
