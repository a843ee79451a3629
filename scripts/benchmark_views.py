"""Whether the view is guessed right, and what is pressed in the real clips.

    python scripts/benchmark_views.py --scenes 40 --seed 2027

The guess is read one second after the hand is first seen. A press counts as labelled if it falls in a span
labelled closed, or in the half second before one. The others are listed, to be looked at.
"""

import json
from itertools import chain

import numpy as np
from staging import FRAME_SIZE, SHARED, parser_for, run_all, sitting_for, stage_for

from gesture_solitaire.app.pipeline import HandPipeline
from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.pointer import Action, CameraView
from gesture_solitaire.simulation.arm import FPS, Arm, Body, pause

FROM_ABOVE = {"black-cloth", "dark-desk", "keyboard-palm", "lit-table", "pale-wood", "wood-glare"}
NEITHER = {"green-screen", "throw-fist", "throw-open"}
"""They show the back of a hand before a wall or a screen. The rest face a palm. All are model-labelled."""


def watch(frames):
    """The view after a second with the hand, and the frames in which it pressed."""
    pipeline, view, first_s, presses = HandPipeline(), None, None, []
    for frame in frames:
        seen = pipeline.process(frame)
        if seen.status.hand and first_s is None:
            first_s = frame.time_s
        if first_s is not None and frame.time_s <= first_s + 1:
            view = seen.status.view
        presses += [frame.index for event in seen.events if event.action is Action.PRESS]
    return view, presses


def guess_staged(options, number):
    random, view = np.random.default_rng([options.seed, number]), list(CameraView)[number % 2]
    if view is CameraView.FACING:
        (name, stage, raised_at), away_degrees = sitting_for(number // 2, random), 0
    else:
        (name, stage, away_degrees), raised_at = stage_for(number // 2, random), Body.raised_at
    arm = Arm(away_degrees, stage.scene.radius_px, FRAME_SIZE, random, Body(view, raised_at))
    moments = enumerate(chain(pause(0.5), arm.enter(), pause(0.8)))
    return name, view, watch(Frame(stage.shoot(arm.palm()), n / FPS, n) for n, _ in moments)[0]


def report(title, guesses):
    for name, view, guess in guesses:
        if guess is not view:
            print(f"  {name}: {view} was taken for {guess}")
    print(f"{title}: {sum(view is guess for _, view, guess in guesses)} of {len(guesses)} views right")


def report_clips():
    guesses, labelled, others = [], 0, 0
    for path in sorted((SHARED / "footage").glob("*/*.mp4")):
        labels = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
        with open_footage(path) as footage:
            guess, presses = watch(footage)
        if path.stem not in NEITHER:
            guesses.append(
                (path.stem, CameraView.DOWN if path.stem in FROM_ABOVE else CameraView.FACING, guess)
            )
        if path.parent.name in ("laptop", "rooms"):
            early = labels["fps"] / 2
            odd = [
                n for n in presses if not any(start - early <= n <= end for start, end in labels["closed"])
            ]
            labelled, others = labelled + len(presses) - len(odd), others + len(odd)
            if odd:
                print(f"  {path.stem}: unlabelled presses at frames {odd}")
    print(f"Presses in laptop/ and rooms/: {labelled} at labelled closings, {others} others")
    report("Real clips", guesses)


if __name__ == "__main__":
    report("Staged scenes", list(run_all(guess_staged, parser_for(__doc__, "scene", 40).parse_args())))
    report_clips()
