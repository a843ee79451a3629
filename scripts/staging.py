"""What the hand-control benchmarks share: the reference stage, with its photographed hands and tables."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tqdm import tqdm

SHARED = Path(__file__).resolve().parents[2] / "shared"
if not SHARED.is_dir():
    sys.exit(f"This benchmark needs the reference data in {SHARED}.")
sys.path.append(str(SHARED / "judge"))

import stage  # noqa: E402
import staged  # noqa: E402

FRAME_SIZE = stage.WIDTH, stage.HEIGHT
TABLES = ("plain", "wood", "clutter")


def stage_for(number, random):
    """Its name, the stage, and which way is away. Any 18 in a row have every tone on every kind of table."""
    tones = list(stage.TONES)
    tone, tables = tones[number % len(tones)], TABLES[(number + number // len(tones)) % len(TABLES)]
    scene = staged.random_scene(SHARED / "footage", tables, tone, random)
    name = f"{tone} on {scene.table.stem}, from the {scene.edge}, radius {scene.radius_px:.0f} px"
    return name, stage.Stage(scene), stage.EDGES[scene.edge]


def run_all(function, description, unit, count):
    """`function(seed, number)` for each number that the command line asks for, in order."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(f"--{unit}s", type=int, default=count, dest="count")
    parser.add_argument("--first", type=int, default=0, help=f"the number of the first {unit}")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.count)
    with ProcessPoolExecutor(options.jobs) as pool:
        results = pool.map(function, [options.seed] * options.count, numbers)
        yield from tqdm(results, total=options.count, unit=unit, disable=None, leave=False)
