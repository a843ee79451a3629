"""Prints a line of JSON for each frame of the default camera, or wait for one, until standard input ends."""

import json
import sys
import threading

from gesture_solitaire.capture.camera import Camera, parse_source
from tests.support.mjpeg import number_of

with Camera(parse_source(None)) as camera:
    waiting = threading.Thread(target=sys.stdin.read, daemon=True)
    waiting.start()
    while waiting.is_alive():
        frame = camera.next_frame(0.1)
        number = number_of(frame.bgr) if frame else None
        seen = {"number": number, "state": camera.status.state, "label": camera.source.label}
        print(json.dumps(seen), flush=True)
