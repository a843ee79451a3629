"""The tracker's CPU time at each frame size, on the same drawn drags.

python scripts/benchmark_tracker.py
"""

import math
import time

import cv2
import numpy as np

from gesture_solitaire import HandTracker
from gesture_solitaire.simulation.desk import Desk, Scene

SIZES = ((320, 240), (640, 480), (1280, 720), (1920, 1080), (3840, 2160))
FPS, SECONDS = 30, 20


def costs_ms(size: tuple[int, int]) -> list[float]:
    """After a second of empty table, the hand circles, and grabs or lets go once a second."""
    width = round(480 * size[0] / size[1])
    desk, tracker, costs = Desk(Scene(size=(width, 480))), HandTracker(), []
    for count in range(FPS * SECONDS):
        time_s = count / FPS
        palm = (width / 2 + 130 * math.sin(1.7 * time_s), 250 + 70 * math.cos(1.1 * time_s))
        grip = min(max(0.5 + 2 * math.sin(math.pi * time_s), 0), 1)
        frame = cv2.resize(desk.shoot(palm if time_s > 1 else None, grip), size)
        start = time.process_time()
        tracker.update(frame, time_s)
        costs.append(1e3 * (time.process_time() - start))
    return costs


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for size in SIZES:
        costs = costs_ms(size)
        print(f"{size[0]}x{size[1]}: mean {np.mean(costs):.2f} ms, p99 {np.percentile(costs, 99):.2f} ms")
