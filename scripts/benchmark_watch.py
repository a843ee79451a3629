"""Times `watch` at 1280x800, and the way from importing the library to the first hand.

    xvfb-run -s "-screen 0 1600x1000x24" python scripts/benchmark_watch.py [VIDEO...]

A stand-in camera decodes a JPEG 30 times a second, as a webcam's driver would. All of the process's CPU time
counts. A busy machine lowers the frame rate, so the share of a core is given for a full 30 frames a second.
"""

import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Generator
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from gesture_solitaire import HandPointer
from gesture_solitaire.app.loop import Loop
from gesture_solitaire.capture.camera import Camera
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.images import Image
from gesture_solitaire.simulation.desk import Desk, Scene
from gesture_solitaire.ui.window import Closed, Window
from gesture_solitaire.workbench.live import CameraBench

FPS, WARM_UP_S, RUN_S, LAUNCHES = 30, 1.5, 5, 5
FIRST_HAND = """
import sys, time
started = time.perf_counter(), time.process_time()
from gesture_solitaire import HandPointer
pointer = HandPointer()
for count, _ in enumerate(pointer.frames(sys.argv[1]), 1):
    if pointer.hand:
        print(time.perf_counter() - started[0], time.process_time() - started[1], count)
        break
"""


class LoopedCamera:
    label, remembered = "The benchmark's camera", None

    def __init__(self, pictures: list[Image]) -> None:
        jpegs = [cv2.imencode(".jpg", picture)[1] for picture in pictures]
        self._jpegs = jpegs + jpegs[::-1]

    def pictures(self) -> Generator[Image | None]:
        due_s = time.monotonic()
        for jpeg in cycle(self._jpegs):
            yield cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
            due_s = max(due_s + 1 / FPS, time.monotonic())
            time.sleep(max(due_s - time.monotonic(), 0))


def time_watch(name: str, pictures: list[Image]) -> None:
    source, marks, shown = LoopedCamera(pictures), [], []
    with Window(size=(1280, 800)) as window, Camera(source, (loop := Loop(window)).now_s) as camera:
        bench, show = CameraBench(HandPointer(), camera), window.show
        window.show = lambda: (show(), shown.append(bench.pointer.hand is not None))

        def measure() -> None:
            for wait_s in (WARM_UP_S, RUN_S):
                time.sleep(wait_s)
                marks.append((time.perf_counter(), time.process_time(), len(shown)))
            loop.post(Closed())

        threading.Thread(target=measure).start()
        loop.run(bench)
    wall_s, cpu_s, frames = np.subtract(marks[1], marks[0])
    print(
        f"{name}: {frames / wall_s:.1f} frames a second, {np.mean(shown):.0%} of them with a hand; "
        f"{1000 * cpu_s / frames:.1f} ms of CPU each, or {FPS * cpu_s / frames:.0%} of a core"
    )


def time_first_hand(pictures: list[Image]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for number, picture in enumerate(pictures):
            cv2.imwrite(f"{folder}/{number}.jpg", picture)
        command = [sys.executable, "-c", FIRST_HAND, folder]
        runs = [map(float, subprocess.check_output(command).split()) for _ in range(LAUNCHES)]
    wall_s, cpu_s, count = map(median, zip(*runs, strict=True))
    print(f"From import to the first hand, in frame {count:.0f}: {wall_s:.2f} s, and {cpu_s:.2f} s of CPU")


def main() -> None:
    desk = Desk(Scene())
    working = [
        desk.shoot(
            (320 + 130 * np.sin(step / 14), 260 + 60 * np.sin(step / 9)), np.clip(2 * np.sin(step / 6), 0, 1)
        )
        for step in range(90)
    ]
    time_first_hand(working[:15])
    time_watch("A drawn hand that moves, opens and closes", working)
    time_watch("No hand", [desk.shoot(None) for _ in range(30)])
    for video in map(Path, sys.argv[1:]):
        with open_footage(video) as footage:
            time_watch(video.name, [frame.bgr for frame in islice(footage, 150)])


if __name__ == "__main__":
    main()
