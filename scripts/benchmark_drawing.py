"""Times the table and the window: each frame's work, and the whole loop's share of a core.

It opens real windows. On a machine with no screen, run it under `xvfb-run -s "-screen 0 3840x2160x24"`.
"""

import threading
import time
from collections.abc import Callable, Iterator
from math import cos, sin

import cv2
import numpy as np

from gesture_solitaire.app.loop import Loop
from gesture_solitaire.app.recording import Opening
from gesture_solitaire.app.session import Session
from gesture_solitaire.klondike.game import Game, Step
from gesture_solitaire.klondike.moves import TURN, Place
from gesture_solitaire.klondike.position import Position
from gesture_solitaire.pointer import Action, Device, PointerEvent
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.screens.table import TableScreen
from gesture_solitaire.table.inputs import Key, Tick
from gesture_solitaire.table.layout import Spot
from gesture_solitaire.table.table import Table
from gesture_solitaire.ui.hand_status import HandStatus
from gesture_solitaire.ui.renderer import Renderer
from gesture_solitaire.ui.sound import Sounds
from gesture_solitaire.ui.window import Closed, Window
from gesture_solitaire.vision.hand import Hand, Posture
from gesture_solitaire.widgets.geometry import Size

CROWDED = Position.parse(
    "2d 3d 4d 5d 6d 7d KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS / ac 9C / ad KH QS JH / kc KD QC JD TC 9D 8C"
    " / 2c 8S 7H 6S 5H / 3c 4c TD / 5c 6c 8d TS 9H | QD 2S 4S | 3H 7C JC | AH | 0"
)
FRAME = np.random.default_rng(0).integers(0, 255, (480, 640, 3), np.uint8)
ANGLES = np.linspace(0, 2 * np.pi, 300)
OUTLINE = (320, 240) + np.c_[np.cos(ANGLES), np.sin(ANGLES)] * (110 + 40 * np.sin(5 * ANGLES))[:, None]
VOTES = dict.fromkeys(("centre", "wrist", "circle"), Posture.OPEN)
HAND = Hand(Posture.OPEN, (320, 240), 60, (0, -1), ((280, 330), (360, 330)), OUTLINE, VOTES, 1, False)
LOOP_S = 6


def crowded_table(size: Size) -> Table:
    return Table(Game(1, steps=(Step(TURN, False, CROWDED, 0),)), Settings(sound=False), size)


def sweep(table: Table, cards: int, clock: Callable[[], float]) -> Iterator[PointerEvent]:
    """A hand that takes so many cards of the longest run, and goes round and round the table."""
    if cards:
        x, y = table.grip_box(Spot(Place.PILE_1, cards)).centre
        yield PointerEvent(
            Action.PRESS, (x / table.layout.size[0], y / table.layout.size[1]), clock(), Device.HAND
        )
    while True:
        now_s = clock()
        yield PointerEvent(
            Action.MOVE, (0.4 + 0.35 * cos(2 * now_s), 0.45 + 0.2 * sin(3 * now_s)), now_s, Device.HAND
        )


def time_frames(size: Size) -> None:
    with Window(size=size) as window:
        for name, cards in (("pointing", 0), ("dragging a card", 1), ("dragging 13 cards", 13)):
            table, renderer, costs_ms = crowded_table(window.size), Renderer(), []
            times = (frame / 30 for frame in range(400))
            events = sweep(table, cards, times.__next__)
            for _ in range(360):
                event, started = next(events), time.thread_time()
                table.handle(event)
                renderer.draw(window.surface, table.view, event.time_s, HandStatus(HAND, FRAME))
                window.show()
                costs_ms.append(1000 * (time.thread_time() - started))
            median, slow = np.percentile(costs_ms[60:], (50, 99))
            print(f"{size[0]}x{size[1]}, {name}: {median:.1f} ms of CPU a frame, {slow:.1f} ms at p99")


def time_win(size: Size) -> None:
    """The first five seconds, in which every card is in the air."""
    with Window(size=size) as window:
        last = Step(TURN, False, Position.parse("KS | | | KC KD KH QS | 0"), 0)
        table, renderer, costs_ms = Table(Game(1, steps=(last,)), Settings(), window.size), Renderer(), []
        for event in (Key("1", 0), Key("f", 0), Tick(1)):
            table.handle(event)
        for frame in range(150):
            started = time.thread_time()
            renderer.draw(window.surface, table.view, 1 + frame / 30)
            window.show()
            costs_ms.append(1000 * (time.thread_time() - started))
        median, slow = np.percentile(costs_ms[1:], (50, 99))
        print(f"{size[0]}x{size[1]}, the win: {median:.1f} ms of CPU a frame, {slow:.1f} ms at p99")


def time_loop(name: str, has_camera: bool, cards: int | None = None) -> None:
    """With a camera, another thread posts a picture 30 times a second; with `cards`, a hand too."""
    with Window(size=(1280, 800)) as window:
        loop, table = Loop(window), crowded_table(window.size)
        posted, delays_ms, show, cpu_s = [], [], window.show, []

        def timed_show() -> None:
            show()
            if (
                posted
                and table.cursor.at
                and abs(table.cursor.at[0] / window.size[0] - posted[-1].position[0]) < 1e-9
            ):
                delays_ms.append(1000 * (loop.now_s() - posted.pop().time_s))

        def feed() -> None:
            time.sleep(2.5)
            cpu_s.append(time.process_time())
            events, end_s = sweep(table, cards or 0, loop.now_s), loop.now_s() + LOOP_S
            while loop.now_s() < end_s:
                if cards is not None:
                    posted[:] = [next(events)]
                    loop.post(posted[0], HandStatus(HAND, FRAME))
                elif has_camera:
                    loop.post(HandStatus(None, FRAME))
                time.sleep(1 / 30 if has_camera else LOOP_S)
            cpu_s.append(time.process_time())
            loop.post(Closed())

        window.show = timed_show
        threading.Thread(target=feed).start()
        session = Session(Opening.of(Game(1), table.settings))
        session.table = table  # no deal leads to it
        loop.run(TableScreen(window, session, Sounds()))
    report = f"{name}: {(cpu_s[1] - cpu_s[0]) / LOOP_S:.1%} of a core"
    if delays_ms:
        report += "; posted to shown in {:.1f} ms, {:.1f} ms at p99".format(
            *np.percentile(delays_ms, (50, 99))
        )
    print(report)


if __name__ == "__main__":
    cv2.setNumThreads(1)  # as in the game
    for size in ((800, 600), (1280, 800), (3840, 2160)):
        time_frames(size)
        time_win(size)
    time_loop("No camera, nothing moving", False)
    time_loop("No hand in view", True)
    time_loop("Pointing by hand", True, 0)
    time_loop("Dragging by hand", True, 3)
