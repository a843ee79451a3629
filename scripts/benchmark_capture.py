"""Processor time that reading and recording add to each frame. Give it one or more videos."""

import sys
import tempfile
import time
from pathlib import Path

import cv2

from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.capture.recorder import Recorder

RECORDED_FRAMES = 200


def reading_ms(path):
    started_s = time.process_time()
    with open_footage(path) as footage:
        count = sum(1 for _ in footage)
    return 1000 * (time.process_time() - started_s) / count


def step_back_ms(path):
    with open_footage(path) as footage:
        count = sum(1 for _ in footage)
        indexes = range(count - 1, 0, -max(count // 20, 1))
        started_s = time.process_time()
        for index in indexes:
            footage.seek(index)
            footage.read()
    return 1000 * (time.process_time() - started_s) / len(indexes)


def recording_ms_and_kb(path, destination):
    with open_footage(path) as footage:
        frames = [
            Frame(cv2.resize(frame.bgr, (640, 480)), frame.time_s, index)
            for index, frame in zip(range(RECORDED_FRAMES), footage, strict=False)
        ]
    started_s = time.process_time()
    with Recorder(destination, force=True) as recorder:
        for frame in frames:
            recorder.add_frame(frame)
    spent_s = time.process_time() - started_s
    return 1000 * spent_s / len(frames), destination.stat().st_size / 1000 / len(frames)


def main():
    print(f"{'ms a frame':20}{'read':>8}{'back':>8}   at 640x480:{'record':>8}{'replay':>8}{'kB':>6}")
    with tempfile.TemporaryDirectory() as folder:
        recording = Path(folder) / "recording.mp4"
        for path in map(Path, sys.argv[1:]):
            record_ms, size_kb = recording_ms_and_kb(path, recording)
            row = f"{path.name:20}{reading_ms(path):8.2f}{step_back_ms(path):8.1f}"
            print(f"{row}{record_ms:22.2f}{reading_ms(recording):8.2f}{size_kb:6.0f}")


if __name__ == "__main__":
    main()
