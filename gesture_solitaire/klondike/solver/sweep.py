"""The long search, of outlines: cyclic best-first, like the short one, but a whole stage at a time."""

from collections.abc import Iterator

import numpy as np

from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.klondike.solver.board import Board
from gesture_solitaire.klondike.solver.estimate import TALON_CARD
from gesture_solitaire.klondike.solver.outlines import (
    MOST_TALON,
    PILES_AT,
    TALON_AT,
    Ints,
    Outlines,
    PackedDeal,
)

type Route = list[tuple[int, bool]]
"""The cards to move in turn, each with whether it goes home or to a pile."""

FIRST_WIDTH, WIDENING, WIDEST = 100, 3, 50_000
BATCH = 8192
"""As many as keep the arrays in the processor's cache."""
SCRAMBLER = 0x1E3779B97F4A7C15
NOTHING = np.zeros(0, np.int64)


class Sweep:
    def __init__(self, board: Board, rules: Rules) -> None:
        self.route: Route | None = None
        self._deal = PackedDeal(board, rules)
        self._seen = [NOTHING] * (self._deal.steps_to_win + 1)
        self._waiting = list(self._seen)
        """For each stage, in order."""

    def run(self) -> Iterator[int]:
        """Yields the number of outlines that each piece of work met. It ends with a route if there is one."""
        width = FIRST_WIDTH
        yield self._arrive(0, self._deal.start)
        while any(map(len, self._waiting)):
            for stage in range(self._deal.steps_to_win):
                if len(chosen := self._take_best(stage, width)):
                    yield self._arrive(stage + 1, self._after(chosen, shuttle=False))
            if len(self._seen[-1]):
                self.route = self._trace()
                return
            width = min(WIDEST, width * WIDENING)

    def _take_best(self, stage: int, width: int) -> Ints:
        keys = self._waiting[stage]
        if len(keys) <= width:
            self._waiting[stage] = NOTHING
            return keys
        piles = keys >> PILES_AT
        costs = self._deal.burdens[piles] / 10 + TALON_CARD * np.bitwise_count(
            keys >> TALON_AT & 0xFFFFFF
        ).astype(int)
        # Many ways of reaching the same piles tend to share one fate, so each is worth less than the last.
        crowds = np.bincount(piles)[piles]
        luck = (keys * SCRAMBLER >> 40 & 0xFFFF) / 0x10000
        costs = costs + np.log(1 + luck * crowds)
        is_chosen = costs <= np.partition(costs, width)[width]
        self._waiting[stage] = keys[~is_chosen]
        return keys.compress(is_chosen)

    def _arrive(self, stage: int, keys: Ints) -> int:
        """Add outlines to a stage, with all that shuttling leads to."""
        found = fresh = _without(keys, self._seen[stage])
        while len(fresh := _without(_without(self._after(fresh, shuttle=True), found), self._seen[stage])):
            found = _merged(found, fresh)
        self._seen[stage] = _merged(self._seen[stage], found)
        self._waiting[stage] = _merged(self._waiting[stage], found)
        return len(found)

    def _after(self, keys: Ints, shuttle: bool) -> Ints:
        """In order, and each once."""
        batches = (Outlines(self._deal, keys[at : at + BATCH]) for at in range(0, len(keys), BATCH))
        after = [
            steps.after for each in batches for steps in (each.shuttles() if shuttle else each.progress())
        ]
        keys = np.sort(np.concatenate([NOTHING, *after]))
        return keys.compress(np.diff(keys, prepend=-1) != 0)

    def _trace(self) -> Route:
        """Back from a win. At each stage it looks for the fewest shuttles after a step of progress."""
        route: Route = []
        goal, next_slot = int(self._seen[-1][0]), 0
        for stage in reversed(range(len(self._seen))):
            alike = self._seen[stage][self._seen[stage] >> TALON_AT == goal >> TALON_AT]
            onward = self._steps_from(alike, shuttle=True)
            entries = self._steps_from(self._one_before(stage, goal), shuttle=False) if stage else {}
            ways: dict[int, Route] = {goal: []}
            queue = [goal]
            for key in queue:
                if key in entries or key == self._deal.start[0]:
                    break
                for before, step in onward.get(key, ()):
                    if before not in ways:
                        ways[before] = [step, *ways[key]]
                        queue.append(before)
            route[:0] = ways[key]
            if stage:
                goal, step = min(entries[key], key=lambda entry: self._turns(entry[1][0], next_slot))
                next_slot = int(self._deal.slots[step[0]]).bit_length() or next_slot
                route.insert(0, step)
        return route

    def _turns(self, card: int, next_slot: int) -> int:
        """Roughly, from this card to the next that is taken from the talon."""
        slot = int(self._deal.slots[card]).bit_length()
        return (next_slot + 1 - slot) % (MOST_TALON + 1) if slot else 0

    def _one_before(self, stage: int, goal: int) -> Ints:
        keys = self._seen[stage - 1]
        lacks = (goal & ~keys) >> TALON_AT & 0xFFFFFF
        return keys.compress(
            (lacks == 0) & np.isin((keys >> PILES_AT) - (goal >> PILES_AT), self._deal.strides)
        )

    def _steps_from(self, keys: Ints, shuttle: bool) -> dict[int, list[tuple[int, tuple[int, bool]]]]:
        """By where they lead."""
        outlines, steps_to = Outlines(self._deal, keys), dict[int, list[tuple[int, tuple[int, bool]]]]()
        for rows, cards, to_home, after in outlines.shuttles() if shuttle else outlines.progress():
            for before, card, key in zip(keys[rows].tolist(), cards.tolist(), after.tolist(), strict=True):
                steps_to.setdefault(key, []).append((before, (card, to_home)))
        return steps_to


def _without(keys: Ints, known: Ints) -> Ints:
    return keys.compress(known.take(known.searchsorted(keys), mode="clip") != keys) if len(known) else keys


def _merged(one: Ints, other: Ints) -> Ints:
    return np.sort(np.concatenate([one, other]), kind="stable")  # which finds the two runs, and only merges
