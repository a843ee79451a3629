"""Times the game as players meet it: launch, playing by hand from a stream, replay, and an hour's memory.

It reads /proc and opens real windows, so run it on Linux, under `xvfb-run -s "-screen 0 1600x1000x24"`.
Name the parts to run, or none for all. The stream shows the demo's drawn hand, or else `--video`.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, cycle
from pathlib import Path
from statistics import median

import numpy as np

from gesture_solitaire.app.demo import SCENE, SHORT_DEALS, Demo
from gesture_solitaire.app.pipeline import HandPipeline
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.screens.play import open_game
from gesture_solitaire.screens.table import TableScreen
from gesture_solitaire.simulation.arm import Arm
from gesture_solitaire.simulation.desk import Desk
from gesture_solitaire.simulation.player import Player, winning_plan
from gesture_solitaire.table.inputs import Deal

sys.path.append(str(Path(__file__).parents[1]))
from tests.support.mjpeg import MjpegServer

GAME = [sys.executable, "-m", "gesture_solitaire"]
RUNS = 9
SETTLE_S, PLAY_S = 4, 30
SCRATCH = tempfile.TemporaryDirectory()
HOUR_FRAMES = 3600 * 30
DEALS = cycle(range(1, 9))
UNTIL_SHOWN = """
import os, sys
from gesture_solitaire.cli import main
from gesture_solitaire.ui.window import Window
Window.show = lambda _: os._exit(0)
main(sys.argv[1:])
"""
WITH_DELAYS = """
import atexit, json, sys
from gesture_solitaire.screens.play import Play
from gesture_solitaire.cli import main
run, waiting_s, delays_ms, report = Play.run, [], [], []
def timed_run(play):
    app = play.app
    show, handle = app.loop.window.show, play.session.handle
    def timed_handle(event):
        if getattr(event, "events", None) and event.status.hand:
            waiting_s.append(event.input.time_s)
        return handle(event)
    def timed_show():
        show()
        delays_ms.extend(1000 * (app.loop.now_s() - time_s) for time_s in waiting_s)
        waiting_s.clear()
    app.loop.window.show, play.session.handle = timed_show, timed_handle
    run(play)
    report.extend([play.session.frame_count, len(play.session.table.log), delays_ms])
Play.run = timed_run
atexit.register(lambda: print(json.dumps(report)))
main(sys.argv[1:])
"""


def new_player() -> dict[str, str]:
    return os.environ | {"GESTURE_SOLITAIRE_HOME": tempfile.mkdtemp(dir=SCRATCH.name)}


def time_command(name: str, command: list[str], runs: int = RUNS) -> float:
    walls_s, cpus_s = [], []
    for _ in range(runs):
        before = os.times()
        subprocess.run(command, env=new_player(), check=True, stdout=subprocess.DEVNULL)
        after = os.times()
        walls_s.append(after.elapsed - before.elapsed)
        cpus_s.append(sum(after[2:4]) - sum(before[2:4]))
    print(f"{name}: {median(walls_s):.2f} s (best {min(walls_s):.2f} s), {median(cpus_s):.2f} s of CPU")
    return median(walls_s)


def family(pid: int) -> list[int]:
    """A process and its children, such as the solver."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for file in lists for child in file.read_text().split())]


def cpu_s(pid: int) -> float:
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def time_play(name: str, pictures: Iterator[np.ndarray], *options: str) -> None:
    with MjpegServer(lambda _: next(pictures)) as phone:
        arguments = ["--source", phone.url, "--deal", str(SHORT_DEALS[1]), *options]
        command = [sys.executable, "-c", WITH_DELAYS, *arguments]
        with subprocess.Popen(command, env=new_player(), stdout=subprocess.PIPE) as game:
            time.sleep(SETTLE_S)
            pids = family(game.pid)
            before_s = np.array([cpu_s(pid) for pid in pids])
            time.sleep(PLAY_S)
            shares = ([cpu_s(pid) for pid in pids] - before_s) / PLAY_S
            memory_mb, sent, stopped_s = sum(map(megabytes, pids)), phone.sent + 1, time.perf_counter()
            game.terminate()
            frames, moves, delays_ms = json.loads(game.communicate()[0].splitlines()[-1])
            quit_s = time.perf_counter() - stopped_s
    print(
        f"{name}: {shares.sum():.1%} of a core, the solver {shares[1:].sum():.1%}; {memory_mb:.0f} MB; "
        f"{frames} of {sent} frames tracked; {moves} moves; quit in {quit_s:.2f} s"
    )
    if delays_ms:
        print(
            "  frame received to pointer drawn: {:.1f} ms, {:.1f} ms at p99".format(
                *np.percentile(delays_ms, (50, 99))
            )
        )


def looped(video: Path) -> Iterator[np.ndarray]:
    with open_footage(video) as footage:
        while True:
            footage.seek(0)
            yield from (frame.bgr for frame in footage)


def launch(video: Path) -> None:
    time_command("--help", [*GAME, "--help"])
    time_command("First launch to the table", [sys.executable, "-c", UNTIL_SHOWN, "play"])
    with MjpegServer() as phone:
        time_command("The same with a camera", [sys.executable, "-c", UNTIL_SHOWN, "--source", phone.url])


def play(video: Path) -> None:
    time_play("Playing by hand", looped(video))
    time_play("The same while recording", looped(video), "--record", str(Path(SCRATCH.name, "played.mp4")))


def idle(video: Path) -> None:
    desk = Desk(SCENE)
    time_play("No hand in view", (desk.shoot(None) for _ in count()))


def replay(video: Path) -> None:
    with open_footage(video) as footage:
        length_s = sum(1 for _ in footage) / footage.fps
    wall_s = time_command("replay --headless", [*GAME, "replay", str(video), "--headless"], 3)
    print(f"  {length_s / wall_s:.1f} times real time, on {length_s:.0f} s of video")


def hour(video: Path) -> None:
    """Game after game in one window, drawn and saved, as fast as the frames can be made."""
    os.environ.update(new_player())
    desk, pipeline, random = Desk(SCENE), HandPipeline(), np.random.default_rng(0)
    costs_ms = np.ones(HOUR_FRAMES)
    with open_game(SHORT_DEALS[1]) as play:
        app = play.app
        window, session = app.loop.window, play.session
        screen, table = TableScreen(window, session, app.sounds), session.table
        while session.frame_count < HOUR_FRAMES:
            arm = Arm(SCENE.turn_degrees, SCENE.radius_px, SCENE.size, random)
            for frame in Player(table, winning_plan(table.game), arm).film(desk.shoot):
                frame = replace(frame, time_s=session.frame_count / 30)
                started_s = time.thread_time()
                screen.handle(pipeline.process(frame))
                if screen.draw(window.surface, frame.time_s):
                    window.show()
                costs_ms[session.frame_count - 1] = 1000 * (time.thread_time() - started_s)
                if session.frame_count % (HOUR_FRAMES // 12) == 0:
                    memory_mb = [round(megabytes(pid)) for pid in family(os.getpid())]
                    print(f"After {frame.time_s / 60:.0f} minutes: {memory_mb} MB (game, solver)", flush=True)
                if session.frame_count == HOUR_FRAMES:
                    break
            screen.handle(Deal(next(DEALS)))
        results = app.store.statistics.results
        print(f"{sum(result.won for result in results)} games won, {len(table.log)} moves")
    usual, slow, worst = np.percentile(costs_ms, (50, 99, 100))
    print(f"CPU from a frame to its picture: {usual:.1f} ms, {slow:.1f} ms at p99, {worst:.0f} ms at worst")


PARTS: dict[str, Callable[[Path], None]] = {
    part.__name__: part for part in (launch, play, idle, replay, hour)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--video", type=Path, help="footage to stream and replay, ideally 640x480 at 30 fps")
    chosen = parser.parse_args()
    with SCRATCH:
        if chosen.video is None and {"play", "replay"} & set(chosen.parts or PARTS):
            chosen.video = Path(SCRATCH.name, "demo.mp4")
            Demo().run_headless(chosen.video)
        for part in chosen.parts or PARTS:
            PARTS[part](chosen.video)
