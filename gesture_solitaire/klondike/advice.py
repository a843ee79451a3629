"""What is known about whether a game can be won, and how."""

from dataclasses import dataclass, replace

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import Move
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.klondike.solver.search import Solution, Verdict, solve

ADVICE_NODES = 60_000
"""About a second of search."""


@dataclass(frozen=True)
class Advice:
    verdict: Verdict = Verdict.UNKNOWN
    line: tuple[Move, ...] = ()
    """Wins from the game's present position, if the verdict is winnable."""
    last_winnable: int | None = None
    """How many moves had been made at the last position known to be winnable: see `Game.back_to`."""
    thinking: bool = False
    """A search is still to come that may change the verdict or `last_winnable`."""


class SolutionCache:
    """Remembers the solver's answers about one game.

    A position keeps the first winning move learnt for it. So following the advice always comes to an
    end, however often lines are computed afresh.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._verdicts: dict[Position, Verdict] = {}
        self._ways_on: dict[Position, tuple[Move, Position]] = {}

    def learn(self, position: Position, solution: Solution) -> None:
        position = self._plain(position)
        if self._verdicts.get(position, Verdict.UNKNOWN) is Verdict.UNKNOWN:
            self._verdicts[position] = solution.verdict
        steps = []
        for move in solution.line:
            after = self._plain(self.rules.apply(position, move))
            steps.append((position, move, after))
            position = after
        for before, move, after in reversed(steps):  # backwards, so that every way leads to older ground
            self._ways_on.setdefault(before, (move, after))
            self._verdicts[before] = Verdict.WINNABLE

    def review(self, game: Game) -> tuple[Advice, Position | None]:
        """The advice so far, and the position to solve next, if any."""
        now = len(game.steps)
        if game.is_won:
            return Advice(Verdict.WINNABLE, last_winnable=now), None
        last_winnable, verdicts = self._since_last_winnable(game)
        if last_winnable == now:
            return Advice(Verdict.WINNABLE, self._line(game.position), now), None

        if Verdict.UNWINNABLE not in verdicts.values():
            question = game.position if verdicts[now] is None else None
            return Advice(Verdict.UNKNOWN, (), last_winnable, thinking=question is not None), question

        # Lost. Bisect the moves between the last winnable position and the first that proved not to be.
        first_answered = min(count for count, verdict in verdicts.items() if verdict is not None)
        untried = range(min(verdicts), first_answered)
        question = game.position_after(untried[len(untried) // 2]) if untried else None
        return Advice(Verdict.UNWINNABLE, (), last_winnable, thinking=question is not None), question

    def advise(self, game: Game, nodes: int = ADVICE_NODES) -> Advice:
        """Solve whatever is needed here and now. The same calls always give the same advice."""
        while True:
            advice, question = self.review(game)
            if question is None:
                return advice
            self.learn(question, solve(question, self.rules, nodes))

    def _since_last_winnable(self, game: Game) -> tuple[int | None, dict[int, Verdict | None]]:
        """The last move count known to be winnable, and what is known of each later one."""
        verdicts: dict[int, Verdict | None] = {}
        for count in range(len(game.steps), -1, -1):
            verdict = self._verdicts.get(self._plain(game.position_after(count)))
            if verdict is Verdict.WINNABLE:
                return count, verdicts
            verdicts[count] = verdict
        return None, verdicts

    def _line(self, position: Position) -> tuple[Move, ...]:
        line = []
        position = self._plain(position)
        while position in self._ways_on:
            move, position = self._ways_on[position]
            line.append(move)
        return tuple(line)

    def _plain(self, position: Position) -> Position:
        """Without a limit on passes, their count makes no difference."""
        return replace(position, recycles=0) if position.recycles and not self.rules.passes else position
