"""Helpers for tests that need games."""

import random
from functools import reduce

from hypothesis import strategies as st

from gesture_solitaire.klondike.deals import FIRST_DEAL, LAST_DEAL
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import parse_line
from gesture_solitaire.klondike.rules import Rules, Scoring

ALL_RULES = [Rules(draw, scoring) for draw in (1, 3) for scoring in Scoring]
KINDS = [Rules(draw, scoring) for draw in (1, 3) for scoring in (Scoring.STANDARD, Scoring.VEGAS)]
WIN_OF_DEAL_1_DRAW_3 = (
    "6F 7F 71 72 74 T W3 53 65 6F 6F 46 WF T W1 WF T T T T T T T T T WF 3F T T W4 T W2 T T T T WF 7F "
    "T T T T T W7 WF 6F 37 31 6F T T T W2 W4 24 W1 71 T T W7 T T T T T W2 62 6F WF 1F 1F 3F 53 46 WF 75 47 "
    "T T T W4 T T W4 W4 T T WF 6F W4 WF 2F 1F 2F 1F 2F 4F 6F 4F 1F 4F 6F 5F T WF 1F 1F 6F 5F 3F 41 4F 5F "
    "5F 5F 1F 6F 1F 1F 6F 7F 6F 3F"
)


def played(game, line):
    return reduce(Game.play, parse_line(line), game)


def won_game():
    return played(Game(1, Rules(3)), WIN_OF_DEAL_1_DRAW_3)


def wander(game, moves, seed, auto_home=False):
    """Play legal moves at random."""
    chance = random.Random(seed)
    for _ in range(moves):
        if legal := game.legal_moves():
            game = game.play(chance.choice(legal)).settle(auto_home)
    return game


fresh_games = st.builds(Game, st.integers(FIRST_DEAL, LAST_DEAL), st.sampled_from(ALL_RULES))
games = st.builds(wander, fresh_games, st.integers(0, 120), st.integers(0, 999), st.booleans())
