"""The second half of the pipeline: what was seen reaches the table, and the recording. It needs no window."""

from pathlib import Path
from typing import Self

from gesture_solitaire.app.script import Ending, Opening, to_fields
from gesture_solitaire.app.session import Session
from gesture_solitaire.app.watcher import Sight
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.recorder import Recorder
from gesture_solitaire.klondike.advisor import Advisor
from gesture_solitaire.klondike.moves import format_line
from gesture_solitaire.saved.store import Store
from gesture_solitaire.table.effects import Effect
from gesture_solitaire.table.inputs import Input, Notice


class Pipeline(Session):
    def __init__(
        self,
        opening: Opening,
        store: Store | None = None,
        advisor: Advisor | None = None,
        record: Path | None = None,
        force: bool = False,
    ) -> None:
        super().__init__(opening.table(), store, advisor)
        self.frame_count = 0
        self.recorder = Recorder(record, opening, force) if record else None
        self._has_told_problem = False
        self.listeners.append(self._record)

    def poll(self) -> list[Effect]:
        if self.recorder and self.recorder.problem and not self._has_told_problem:
            self._has_told_problem = True
            return self.handle(Notice(self.recorder.problem))
        return super().poll()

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

    def _record(self, item: Input | Sight) -> None:
        if isinstance(item, Frame):
            self.frame_count += 1
            if self.recorder:
                self.recorder.add_frame(item)
        elif self.recorder:
            self.recorder.add_entry(to_fields(item))
