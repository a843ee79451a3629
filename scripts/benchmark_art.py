"""Prints the CPU time that drawing the whole deck and the felt takes, for small, usual and 4K windows."""

import statistics
import time
import timeit
from functools import partial

from gesture_solitaire.klondike.cards import DECK
from gesture_solitaire.ui.art.cards import CardArt
from gesture_solitaire.ui.art.felt import felt


def draw_faces(width_px):
    art = CardArt(width_px, four_colour=False)
    return [art.face(card) for card in DECK]


def median_ms(work):
    return 1000 * statistics.median(timeit.repeat(work, timer=time.process_time, number=1, repeat=7))


if __name__ == "__main__":
    for window, width_px in (((800, 600), 85), ((1280, 800), 140), ((3840, 2160), 420)):
        faces_ms, felt_ms = median_ms(partial(draw_faces, width_px)), median_ms(partial(felt, window))
        print(
            f"{window[0]}x{window[1]}: 52 faces {width_px} px wide {faces_ms:.0f} ms, felt {felt_ms:.0f} ms"
        )
