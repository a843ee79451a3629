"""The scripted player. It watches the table as a person would, and can only move its arm or press one key."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.errors import UserError
from gesture_solitaire.images import Image, Point
from gesture_solitaire.klondike.assists import best_move
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import TURN, Move, Place
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import moved_cards
from gesture_solitaire.klondike.solver.search import Verdict, solve
from gesture_solitaire.pointer import Trigger
from gesture_solitaire.simulation.arm import FPS, Arm, Frames, pause
from gesture_solitaire.table.inputs import Key
from gesture_solitaire.table.layout import Spot
from gesture_solitaire.table.selection import Carry
from gesture_solitaire.table.table import Table
from gesture_solitaire.widgets.controller import SENDING_DWELLS
from gesture_solitaire.widgets.geometry import Box
from gesture_solitaire.widgets.sheet import Button

type Camera = Callable[[Point | None, float], Image]
"""Takes a picture of a hand with this palm and grip."""

REACTION_S = 0.15
SETTLE_S = 0.07
"""After a stroke, the player lets the pointer come to rest before judging it."""
PATIENCE_S = 0.8
MOST_STROKES = 6
MOST_SLIPS = 12
"""After this many failures with no progress, the player gives up."""
AIM_MARGIN_WIDTHS = 0.1
"""The player is content once the pointer is this far inside its target."""
HELD_TURNS = {Trigger.FIST: 4, Trigger.DWELL: 2, Trigger.KEY: math.inf}
"""From this many turns of the stock, the player keeps pressing rather than press for each."""
LONGEST_TURN_S = 2.0
SETTLED_WIDTHS = 0.025
"""A pointer that moves less than this in a frame has arrived."""
NUDGE_WIDTHS = 0.9
LONGEST_SCAN_S = 120
CLOSING_LABELS = ("Back", "Back to the game", "Done")


type Plan = dict[Position, Move]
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


@dataclass(frozen=True)
class ScreenState:
    """What the screen showed."""

    game: Game
    pointer: Point | None = None
    carry: Carry | None = None
    is_pressed: bool = False
    is_settled: bool = True
    is_waiting: bool = False
    """A ring is filling."""
    lit: str = ""
    """What scanning has come to."""


@dataclass
class Attempt:
    """One go at one move, or at one press of a button."""

    move: Move | None
    start_s: float
    has_worked: bool = False


class Player:
    def __init__(self, table: Table, plan: Plan, arm: Arm) -> None:
        self.attempts: list[Attempt] = []
        self._keys: list[Key] = []
        self._trigger = table.settings.trigger
        self._table = table
        self._plan = plan
        self._arm = arm
        self._screens = deque([ScreenState(table.game)], maxlen=math.ceil(REACTION_S * FPS))
        self._now_s = 0.0

    def film(self, camera: Camera) -> Iterator[Frame]:
        """The whole game. Each frame should have had its effect on the table before the next is asked for."""
        table = self._table
        for index, _ in enumerate(self._play()):
            self._now_s = index / FPS
            yield Frame(camera(self._arm.palm(), self._arm.grip), self._now_s, index)
            cursor, before = table.cursor, self._screens[-1].pointer
            step_px = math.dist(before, cursor.at) if before and cursor.at else 0
            is_settled, lit = step_px < SETTLED_WIDTHS * table.layout.card_px, cursor.lit
            self._screens.append(
                ScreenState(
                    table.game,
                    cursor.at,
                    table.carry,
                    cursor.is_pressed,
                    is_settled,
                    bool(cursor.ring),
                    lit.name if lit else "",
                )
            )

    def take_keys(self) -> list[Key]:
        """Those pressed since the last frame."""
        keys, self._keys = self._keys, []
        return keys

    @property
    def _seen(self) -> ScreenState:
        return self._screens[0]

    def _play(self) -> Frames:
        yield from pause(1)
        yield from self._come_in()
        slips = furthest = 0
        while not self._table.game.is_won and slips < MOST_SLIPS:
            game = self._table.game
            move = self._plan.get(game.position)
            if move and len(game.steps) > furthest:
                slips, furthest = 0, len(game.steps)
            yield from self._attempt(game, move)
            if not self.attempts[-1].has_worked:
                slips += 1
                if self._seen.pointer is None or slips % 3 == 0:
                    yield from self._arm.leave()
                    yield from pause(1)
                    yield from self._come_in()
        yield from self._arm.leave()

    def _come_in(self) -> Frames:
        if self._trigger is Trigger.SCAN:
            return
        yield from self._arm.enter()
        yield from pause(REACTION_S + SETTLE_S)
        yield from self._until(lambda: self._seen.pointer is not None, 2 * PATIENCE_S)

    def _attempt(self, game: Game, move: Move | None) -> Frames:
        """Make the planned move, or else put right a panel opened or a move made by mistake."""
        way_out = self._button(*CLOSING_LABELS) or (None if move else self._button("Undo"))
        attempt = Attempt(None if way_out else move, self._now_s)
        self.attempts.append(attempt)
        turns = max(1, turns_ahead(self._plan, game))
        if self._trigger is Trigger.SCAN:
            yield from self._pick(game, way_out.name if way_out else str(move))
        elif way_out:
            yield from self._leave_and_return(way_out.box)
            yield from self._aim(lambda: way_out.box)
            yield from self._close(game)
        elif move == TURN:
            yield from self._turn(game, turns if turns >= HELD_TURNS[self._trigger] else 1)
        elif move:
            yield from self._move(game, move)
        yield from self._open()
        if way_out:
            attempt.has_worked = way_out not in self._table.buttons or len(self._table.game.steps) < len(
                game.steps
            )
            return
        made = [step.move for step in self._table.game.steps[len(game.steps) :] if not step.automatic]
        is_on_plan = self._table.game.is_won or self._table.game.position in self._plan
        attempt.has_worked = set(made) == {move} and is_on_plan

    def _turn(self, game: Game, turns: int) -> Frames:
        box = self._table.grip_box(Spot(Place.STOCK))
        yield from self._leave_and_return(box)
        yield from self._aim(lambda: box)
        yield from self._close(game)

        def is_done() -> bool:
            steps = self._seen.game.steps[len(game.steps) :]
            return (
                not (self._seen.is_pressed or self._seen.is_waiting)
                or sum(not step.automatic for step in steps) >= turns
            )

        yield from self._until(is_done, (turns - 1) * LONGEST_TURN_S)

    def _move(self, game: Game, move: Move) -> Frames:
        spot = Spot(move.source, len(moved_cards(game.position, move)))
        grip, landing = self._table.grip_box(spot), self._table.landing_box(move)
        yield from self._leave_and_return(grip)
        yield from self._aim(lambda: grip)
        yield from self._close(game)
        is_sent = move.target is Place.HOME and move == best_move(game.position, *spot)
        if (carry := self._seen.carry) and carry.source == spot and not is_sent:
            yield from self._aim(lambda: self._drop_box(landing))

    def _drop_box(self, landing: Box) -> Box | None:
        """Where the pointer must go to bring the carried card over its landing place."""
        pointer, carry = self._seen.pointer, self._seen.carry
        if pointer is None or carry is None:
            return None
        return landing.moved(pointer[0] - carry.box.centre[0], pointer[1] - carry.box.centre[1])

    def _aim(self, target: Callable[[], Box | None]) -> Frames:
        layout = self._table.layout
        for _ in range(MOST_STROKES):
            yield from self._until(lambda: self._seen.pointer is not None)
            pointer, box = self._seen.pointer, target()
            if pointer is None or box is None:
                return
            if box.grown(-AIM_MARGIN_WIDTHS * layout.card_px).holds(pointer):
                return
            x, y = (min(max(box.centre[axis], 0), layout.size[axis]) - pointer[axis] for axis in (0, 1))
            yield from self._arm.stroke((x / layout.size[0], y / layout.size[1]))
            yield from pause(REACTION_S + SETTLE_S)
            yield from self._until(lambda: self._seen.is_settled, 2 * REACTION_S)

    def _close(self, game: Game) -> Frames:
        """Unless the hand is lost, or the cards have changed since the player made up its mind."""
        if not self._seen.pointer or self._seen.game is not game:
            return
        if self._trigger is Trigger.FIST:
            yield from self._arm.squeeze(1)
        elif self._trigger is Trigger.KEY:
            self._press_key()
        wait_s = PATIENCE_S + self._table.settings.dwell_s * (self._trigger is Trigger.DWELL)
        yield from self._until(lambda: self._seen.is_pressed or self._seen.game is not game, wait_s)

    def _open(self) -> Frames:
        if self._trigger is Trigger.FIST:
            yield from self._arm.squeeze(0)
        elif self._trigger is Trigger.KEY and self._seen.carry:
            self._press_key()
        wait_s = PATIENCE_S + SENDING_DWELLS * self._table.settings.dwell_s * (self._trigger is Trigger.DWELL)
        yield from self._until(lambda: not self._seen.is_pressed, wait_s)

    def _leave_and_return(self, box: Box) -> Frames:
        """A rest counts once, so the pointer must move before it can rest on the same place again."""
        layout, pointer = self._table.layout, self._seen.pointer
        if self._trigger is Trigger.DWELL and pointer and box.grown(layout.card_px / 4).holds(pointer):
            way = math.copysign(
                NUDGE_WIDTHS * layout.card_px / layout.size[0], layout.size[0] / 2 - pointer[0]
            )
            yield from self._arm.stroke((way, 0))
            yield from pause(2 * REACTION_S + SETTLE_S)

    def _pick(self, game: Game, name: str) -> Frames:
        yield from self._until(lambda: self._seen.lit == name and self._seen.game is game, LONGEST_SCAN_S)
        self._press_key()
        yield from pause(2 * REACTION_S)

    def _press_key(self) -> None:
        self._keys.append(Key("space", self._now_s))

    def _until(self, is_done: Callable[[], bool], longest_s: float = PATIENCE_S) -> Frames:
        for _ in pause(longest_s):
            if is_done():
                return
            yield

    def _button(self, *labels: str) -> Button | None:
        return next((button for button in self._table.buttons if button.label in labels), None)
