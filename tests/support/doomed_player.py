"""Wins the same game over and over until killed, and prints its progress after each move."""

from dataclasses import replace

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.saved.store import Store
from gesture_solitaire.storage import player_folder
from tests.support.games import won_game

STRIDE = 20
"""Moves to a save, so that many kills fall near a win."""
WON = won_game()
SAVES_PER_GAME = len(WON.steps) // STRIDE + 1


def progress(store):
    """How many saves the store has seen."""
    under_way = len(store.game.steps) // STRIDE if store.game and not store.game.is_won else 0
    return store.statistics.summary().won * SAVES_PER_GAME + under_way


def main():
    store = Store(player_folder())
    while True:
        saves = progress(store) + 1
        if saves % SAVES_PER_GAME == 1:
            store.save_game(Game(2), 0)
        store.save_game(WON.back_to(STRIDE * (saves % SAVES_PER_GAME or SAVES_PER_GAME)), 60)
        store.save_settings(replace(store.settings, profile_name=str(saves)))
        print(saves, flush=True)


if __name__ == "__main__":
    main()
