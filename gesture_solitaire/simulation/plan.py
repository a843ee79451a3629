"""What the scripted player means to play."""

from gesture_solitaire.errors import UserError
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import TURN, Move
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.solver.search import Verdict, solve

Plan = dict[Position, Move]
"""The next move from each position on a winning line. Any other position comes of a slip."""


def winning_plan(game: Game) -> Plan:
    solution = solve(game.position, game.rules)
    deal = f"deal {game.deal} at draw {game.rules.draw}"
    if solution.verdict is Verdict.UNWINNABLE:
        raise UserError(f"The demo cannot play {deal}, because that deal cannot be won.")
    if solution.verdict is Verdict.UNKNOWN:
        raise UserError(f"The demo cannot play {deal}, because the solver found no way to win it.")
    plan, position = {}, game.position
    for move in solution.line:
        plan[position] = move
        position = game.rules.apply(position, move)
    return plan


def turns_ahead(plan: Plan, game: Game) -> int:
    """How many times running the plan draws from the stock, without turning the waste over."""
    count, position = 0, game.position
    while position.stock and plan.get(position) == TURN:
        count, position = count + 1, game.rules.apply(position, TURN)
    return count
