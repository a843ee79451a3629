"""Someone sitting at a table, who makes inputs from what can be seen on it."""

from dataclasses import replace

from gesture_solitaire.klondike.advice import SolutionCache
from gesture_solitaire.klondike.game import Game, Step
from gesture_solitaire.klondike.moves import TURN, Move, Place, format_line
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.klondike.rules import Rules, moved_cards
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.table.inputs import Key, Tick
from gesture_solitaire.table.layout import Spot
from gesture_solitaire.table.table import Table

LONGEST_PILE = "2c 3d 4c 5d 6c 7d KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS / / / / / / | 9C | | | 0"
FRAME_S = 1 / 30


def game_at(text, rules=None):
    """A game that is under way, and has reached this position."""
    return Game(1, rules or Rules(), steps=(Step(TURN, False, Position.parse(text), 0),))


def advice_for(game):
    return SolutionCache(game.rules).advise(game)


class Sitter:
    def __init__(self, game=None, device=Device.HAND, size=(1280, 800), **settings):
        game = game_at(game) if isinstance(game, str) else game or Game(1)
        self.table = Table(game, replace(Settings(auto_home=False), **settings), size)
        self.device = device
        self.now_s = 0.0
        self.at = (0, 0)
        self.inputs = []
        self.effects = []

    @property
    def made(self):
        return format_line(played.move for played in self.table.log)

    @property
    def page(self):
        panel = self.table.view.panel
        return panel and panel.title

    def give(self, event):
        self.inputs.append(event)
        self.effects += self.table.handle(event)

    def do(self, action, at=None, device=None):
        self.at = at or self.at
        self.now_s += FRAME_S
        width, height = self.table.layout.size
        shares = self.at[0] / width, self.at[1] / height
        self.give(PointerEvent(action, shares, self.now_s, device or self.device))

    def wait(self, seconds):
        self.now_s += seconds
        self.give(Tick(self.now_s))

    def stay(self, seconds):
        """A hand in view is heard from on every frame, but a still mouse is silent."""
        if self.device is Device.MOUSE:
            self.wait(seconds)
            return
        for _ in range(round(seconds / FRAME_S)):
            self.do(Action.MOVE)

    def keys(self, *names):
        for name in names:
            self.now_s += 0.2
            self.give(Key(name, self.now_s))

    def where(self, place, cards=None):
        place = Place(place)
        cards = min(1, len(self.table.game.position.movable(place))) if cards is None else cards
        return self.table.grip_box(Spot(place, cards), self.device is Device.HAND).centre

    def point(self, place, cards=None):
        self.do(Action.MOVE, self.where(place, cards))

    def squeeze(self, seconds=0.3):
        self.do(Action.PRESS)
        self.stay(seconds)
        self.do(Action.RELEASE)

    def grab(self, place, cards=None):
        self.point(place, cards)
        self.do(Action.PRESS)

    def carry_to(self, target):
        """Bring the carried card's centre to a point."""
        x, y = self.table.carry.box.centre
        self.do(Action.MOVE, (self.at[0] + target[0] - x, self.at[1] + target[1] - y))

    def drag(self, move):
        move = Move.parse(move) if isinstance(move, str) else move
        if move == TURN:
            self.point(Place.STOCK)
            self.squeeze()
            return
        self.grab(move.source, len(moved_cards(self.table.game.position, move)))
        self.carry_to(self.table.landing_box(move).centre)
        self.do(Action.RELEASE)

    def button(self, label):
        return next(button for button in self.table.buttons if label in (button.label, button.name))

    def push(self, *labels, seconds=0.3):
        for label in labels:
            self.do(Action.MOVE, self.button(label).box.centre)
            self.squeeze(seconds)
