"""The second half of the pipeline: what was seen reaches the table, and the recording. It needs no window."""

from pathlib import Path
from typing import Self

from gesture_solitaire.app.script import Opening, to_fields
from gesture_solitaire.app.session import Session
from gesture_solitaire.app.watcher import Seen
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.recorder import Recorder
from gesture_solitaire.klondike.advisor import Advisor
from gesture_solitaire.klondike.moves import format_line
from gesture_solitaire.saved.store import Store
from gesture_solitaire.table.effects import Effect
from gesture_solitaire.table.inputs import Input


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
        self._derived: list[object] = []
        self.listeners.append(self._record)

    def handle(self, event: Input | Seen) -> list[Effect]:
        if not isinstance(event, Seen):
            return super().handle(event)
        self.frame_count += isinstance(event.sight, Frame)
        if self.recorder and isinstance(event.sight, Frame):
            self.recorder.add_frame(event.sight)
        elif self.recorder and not isinstance(event.sight, Frame):
            self.recorder.add_entry(to_fields(event.sight))
        self._derived = list(event.events)
        return [effect for each in event.events for effect in self._feed(each)] + self.poll()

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
            self.recorder.close()

    def _record(self, event: Input) -> None:
        if self.recorder and event not in self._derived:
            self.recorder.add_entry(to_fields(event))
