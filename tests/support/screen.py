"""A screen that nobody sees, on which real windows open."""

import os
import subprocess
from contextlib import contextmanager


@contextmanager
def virtual_screen(size="1600x1000"):
    """Yields the environment for a program that should open its window there."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{size}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            display = f":{int(server.stdout.readline())}"
            yield os.environ | {"DISPLAY": display, "WAYLAND_DISPLAY": "", "SDL_VIDEODRIVER": "x11"}
        finally:
            server.terminate()
