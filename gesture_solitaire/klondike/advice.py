"""What is known about whether a game can be won, and the move to suggest."""

from dataclasses import dataclass, replace

from gesture_solitaire.klondike.assists import moves_king_idly, safe_move
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import FOUNDATIONS, TURN, Move, Place
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules, may_land, moved_cards, moves_from, turns_card_up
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
        self._next_moves: dict[Position, tuple[Move, Position]] = {}

    def learn(self, position: Position, solution: Solution) -> None:
        position = self._key(position)
        if self._verdicts.get(position, Verdict.UNKNOWN) is Verdict.UNKNOWN:
            self._verdicts[position] = solution.verdict
        steps = []
        for move in solution.line:
            after = self._key(self.rules.apply(position, move))
            steps.append((position, move, after))
            position = after
        for before, move, after in reversed(steps):  # backwards, so no move leads into a cycle
            self._next_moves.setdefault(before, (move, after))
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
            verdict = self._verdicts.get(self._key(game.position_after(count)))
            if verdict is Verdict.WINNABLE:
                return count, verdicts
            verdicts[count] = verdict
        return None, verdicts

    def _line(self, position: Position) -> tuple[Move, ...]:
        line = []
        position = self._key(position)
        while position in self._next_moves:
            move, position = self._next_moves[position]
            line.append(move)
        return tuple(line)

    def _key(self, position: Position) -> Position:
        """Without a limit on passes, their count makes no difference."""
        return replace(position, recycles=0) if position.recycles and not self.rules.passes else position


def hint(game: Game, advice: Advice) -> Move | None:
    """The next move of the winning line, or else a sensible one.

    None means that no move makes plain progress. Only the verdict can say that the game is lost.
    """
    if advice.line and game.rules.is_legal(game.position, advice.line[0]):
        return advice.line[0]
    return sensible_move(game.rules, game.position)


def sensible_move(rules: Rules, position: Position) -> Move | None:
    """Chosen without a look at the face-down piles. Each is a step that no later one takes back."""
    if move := safe_move(rules, position):
        return move
    merits = {move: _merit(position, move) for move in rules.legal_moves(position) if move != TURN}
    if any(merits.values()):
        return max(merits, key=merits.__getitem__)
    return TURN if _turning_helps(rules, position) else None


def _merit(position: Position, move: Move) -> int:
    if move.source in FOUNDATIONS or moves_king_idly(position, move):
        return 0
    left = position.cards(move.source)[: -len(moved_cards(position, move))]
    if turns_card_up(position, move):
        return 4 + len(left)
    if move.target is Place.HOME:
        return 4
    if move.source is Place.WASTE:
        return 3
    if not left:
        return 2
    return 1 if may_land(position, left[-1], Place.HOME) else 0


def _turning_helps(rules: Rules, position: Position) -> bool:
    """Whether this pass or the next brings up a card that can be played."""
    last_pass = position.recycles + 1
    while rules.may_turn(position) and position.recycles <= last_pass:
        position = rules.apply(position, TURN)
        if moves_from(position, Place.WASTE):
            return True
    return False
