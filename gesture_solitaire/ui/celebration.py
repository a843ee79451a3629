"""A won game's cards leap from their homes, bounce along the table, and gather in a wreath.

There they scatter before an open hand or the mouse, and whirl round a fist. Lengths are in card widths.
"""

from cmath import rect
from dataclasses import dataclass
from math import atan2, cos, degrees, sin, tau

from gesture_solitaire.klondike.cards import DECK, KING
from gesture_solitaire.table.view import CardView, View
from gesture_solitaire.ui.animation import FLYING, RESTING, Placement, ShownCard

SCALE = 0.72
LEAP_GAP_S, BOUNCING_S = 0.06, 1.9
GRAVITY, BOUNCE = 11.0, 0.78
SPRING, DRAG = 26.0, 6.5
"""A little under critical damping, so that a card overshoots its place once."""
FEAR_WIDTHS, FEAR = 1.9, 95.0
WHIRL_WIDTHS, WHIRL_TURNS_A_SECOND = 1.6, 0.4
STEP_S, LONGEST_FRAME_S = 1 / 60, 0.1
STILL_SPEED = 0.02


@dataclass
class Leaper:
    card: CardView
    angle: float
    """Of its place in the wreath."""
    home: complex
    lean_degrees: float
    """It never changes, since each new angle is a new picture to make."""
    leaps_s: float
    at: complex
    velocity: complex


class Celebration:
    def __init__(self, view: View, now_s: float) -> None:
        self.layout = view.layout
        self.is_moving = False
        self._started_s, self._age_s = now_s, 0.0
        self._leapers = [self._leaper(card) for card in view.cards]

    def follow(self, view: View, now_s: float) -> list[ShownCard]:
        """Every card, lowest first."""
        if view.settings.reduced_motion:
            self.is_moving = False
            return sorted(self._shown(leaper, leaper.home) for leaper in self._leapers)
        cursor, age_s = view.cursor, now_s - self._started_s
        is_playing = cursor.at and not (cursor.focused or view.is_modal)
        pointer = complex(*cursor.at) / self.layout.card_px if cursor.at and is_playing else None
        start_s = max(self._age_s, age_s - LONGEST_FRAME_S)
        steps = max(1, round((age_s - start_s) / STEP_S))
        step_s = max(0, age_s - start_s) / steps
        for step in range(1, steps + 1):
            self._age_s = start_s + step * step_s
            moving = [self._move(leaper, pointer, cursor.is_pressed, step_s) for leaper in self._leapers]
        self.is_moving = any(moving)
        return sorted(
            self._shown(leaper, leaper.at)
            if self._age_s > leaper.leaps_s
            else ShownCard((RESTING, leaper.card.depth), leaper.card, Placement(*leaper.card.box.centre), 1)
            for leaper in self._leapers
        )

    def _leaper(self, view: CardView) -> Leaper:
        board, unit, card = self.layout.board, self.layout.card_px, view.card
        across, down = min(board.width / unit / 2 - 0.7, 3.5), min(board.height / unit / 2 - 0.6, 2.9)
        angle = tau * (card.suit * KING + card.rank) / len(DECK)
        home = complex(*board.centre) / unit + complex(-across * sin(angle), down * cos(angle))
        lean = -degrees(atan2(-down * sin(angle), -across * cos(angle)))
        turn = (KING - card.rank) * 4 + card.suit  # kings first, as they are on top
        # Each suit keeps to one arc, which drifts a little from rank to rank, so that it falls as a ribbon.
        velocity = complex((-2.6, 1.5, -1.4, -3.4)[card.suit] + 0.06 * card.rank, -1.6)
        return Leaper(view, angle, home, lean, turn * LEAP_GAP_S, complex(*view.box.centre) / unit, velocity)

    def _move(self, leaper: Leaper, pointer: complex | None, is_closed: bool, step_s: float) -> bool:
        """Say whether it is still on its way."""
        flown_s = self._age_s - leaper.leaps_s
        if flown_s <= 0:
            return True
        goal, force = leaper.home, 0j
        if pointer is not None and is_closed:
            goal = pointer + rect(
                WHIRL_WIDTHS, leaper.angle + tau * (0.25 + WHIRL_TURNS_A_SECOND * self._age_s)
            )
        elif pointer is not None and 0 < (gap := abs(leaper.at - pointer)) < FEAR_WIDTHS:
            force = FEAR * (1 - gap / FEAR_WIDTHS) * (leaper.at - pointer) / gap
        if flown_s < BOUNCING_S:
            force += GRAVITY * 1j
            self._bounce(leaper)
        else:
            force += SPRING * (goal - leaper.at) - DRAG * leaper.velocity
            if abs(leaper.velocity) + abs(force) / DRAG < STILL_SPEED:
                return False
        leaper.velocity += force * step_s
        leaper.at += leaper.velocity * step_s
        return True

    def _bounce(self, leaper: Leaper) -> None:
        board, unit, at, velocity = self.layout.board, self.layout.card_px, leaper.at, leaper.velocity
        if at.imag > board.bottom / unit - 0.5 and velocity.imag > 0:
            leaper.velocity = complex(velocity.real, -BOUNCE * velocity.imag)
        elif (at.real < board.x / unit + 0.5 and velocity.real < 0) or (
            at.real > board.right / unit - 0.5 and velocity.real > 0
        ):
            leaper.velocity = -velocity.conjugate()

    def _shown(self, leaper: Leaper, at: complex) -> ShownCard:
        at *= self.layout.card_px
        placement = Placement(at.real, at.imag, leaper.lean_degrees, SCALE)
        return ShownCard((FLYING, leaper.angle), leaper.card, placement, 1)
