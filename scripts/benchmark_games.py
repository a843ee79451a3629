"""The demo's player plays whole games with photographed hands, by pixels alone. The view is guessed.

    python scripts/benchmark_games.py --games 30 --seed 2027 --jobs 2
    python scripts/benchmark_games.py --games 10 --view facing --trigger dwell --tremor 12

Each game has a new scene and a new deal, and every third draws three. A game takes about a minute of CPU.
"""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, cycle, islice, pairwise, repeat

import numpy as np
from staging import FRAME_SIZE, parser_for, run_all, sitting_for, stage_for
from tqdm import tqdm

from gesture_solitaire.app.demo import inputs_of
from gesture_solitaire.app.pipeline import HandPipeline
from gesture_solitaire.app.recording import Opening
from gesture_solitaire.app.session import Session
from gesture_solitaire.calibration.guide import Guide, Task
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.calibration.route import Station
from gesture_solitaire.capture.frame import Frame
from gesture_solitaire.errors import UserError
from gesture_solitaire.gestures.tuning import Tuning
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.pointer import Action, CameraView, Trigger
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.simulation.arm import FPS, Arm, Body, pause
from gesture_solitaire.simulation.player import Player, winning_plan

STATIONS = dict(zip(Station, [(0.5, 0.5), (1.03, 0.5), (-0.03, 0.5), (0.5, -0.03), (0.5, 1.03)], strict=True))
LONGEST_CALIBRATION_S = 120


@dataclass
class Result:
    name: str
    is_won: bool = False
    grabs: int = 0
    moves: int = 0
    slips_s: list[float] = field(default_factory=list)
    """When each failed grab began."""
    strays_s: list[float] = field(default_factory=list)
    """When each unintended move was made."""
    misses_widths: list[float] = field(default_factory=list)
    """From the pointer just before the fingers began to close, to where the grab took effect."""


def winnable(rules, random):
    while True:
        game = Game(int(random.integers(1, 10**6)), rules)
        with suppress(UserError):
            return game, winning_plan(game)


def set_up(options, number, random):
    if options.view is CameraView.FACING:
        (name, stage, raised_at), away_degrees = sitting_for(number, random), 0
    else:
        (name, stage, away_degrees), raised_at = stage_for(number, random), Body.raised_at
    body = Body(options.view, raised_at, options.tremor, options.fist)
    return name, stage, lambda: Arm(away_degrees, stage.scene.radius_px, FRAME_SIZE, random, body)


def obey(guide, arm):
    yield from pause(1)
    while True:
        step = guide.step
        yield from pause(0.4)
        if (arm.grip > 0) != (step.posture == "closed"):
            yield from arm.squeeze(step.posture == "closed")
        stops = cycle(STATIONS.values()) if step.task is Task.ROAM else repeat(STATIONS[step.place])
        for _ in chain.from_iterable(map(arm.go_to, stops)):
            if guide.step is not step:
                break
            yield


def calibrate(stage, arm, tuning):
    guide = Guide(Profile(), tuning)
    for index, _ in enumerate(islice(obey(guide, arm), LONGEST_CALIBRATION_S * FPS)):
        guide.update(Frame(stage.shoot(arm.palm(), arm.grip), index / FPS, index))
        if guide.outcome:
            return (
                guide.outcome.profile,
                f"{guide.outcome.winner or 'no second shape'} after {index / FPS:.0f} s",
            )
    return None, f"stuck at '{guide.words[0]}': {guide.advice}"


def play(options, number):
    random = np.random.default_rng([options.seed, number])
    name, stage, new_arm = set_up(options, number, random)
    game, plan = winnable(Rules(3 if number % 3 == 2 else 1), random)
    result = Result(f"{number}: deal {game.deal}, draw {game.rules.draw}, {name}")
    tuning, profile = Tuning(trigger=options.trigger), None
    if options.fist < 1:
        profile, words = calibrate(stage, new_arm(), tuning)
        result.name += f", calibration: {words}"
    session = Session(Opening.of(game, Settings(trigger=options.trigger)))
    table, arm = session.table, new_arm()
    player, aim = Player(table, plan, arm), None
    for seen in inputs_of(player, stage.shoot, HandPipeline(profile, tuning=tuning), table):
        before = table.game
        session.handle(seen)
        aim = aim if arm.grip else table.cursor.at
        for event in getattr(seen, "events", ()):
            if event.action is Action.PRESS and aim and arm.grip:
                taken_at = np.clip(event.position, 0, 1) * table.layout.size
                result.misses_widths.append(math.dist(aim, taken_at) / table.layout.card_px)
        if table.game is not before:
            result.moves += 1
            if not (player.attempts and is_meant(before, table.game, player, plan)):
                result.strays_s.append(round(session.frame_count / FPS, 1))
        if len(player.attempts) > options.grabs:
            player.attempts.pop()
            break
    attempts = player.attempts
    firsts = [now for last, now in pairwise([None, *attempts]) if now.move and (not last or last.has_worked)]
    result.is_won, result.grabs = table.game.is_won, len(firsts)
    result.slips_s = [round(attempt.start_s, 1) for attempt in firsts if not attempt.has_worked]
    return result


def is_meant(before, after, player, plan):
    wanted = player.attempts[-1].move
    if len(after.steps) < len(before.steps):
        return wanted is None and before.position not in plan
    return after.moves[len(before.steps) :][:1] == (wanted,) and wanted == plan.get(before.position)


def main():
    parser = parser_for(__doc__, "game", 30)
    parser.add_argument("--view", type=CameraView, choices=CameraView, default=CameraView.DOWN)
    parser.add_argument("--trigger", type=Trigger, choices=Trigger, default=Trigger.FIST)
    parser.add_argument("--tremor", type=float, default=0, metavar="MM")
    parser.add_argument(
        "--fist", type=float, default=1, help="how far the hand closes; under 1, it calibrates"
    )
    parser.add_argument("--grabs", type=int, default=math.inf, help="stop each game after this many")
    results = []
    for result in run_all(play, parser.parse_args()):
        results.append(result)
        slips = f", slips at {result.slips_s} s" if result.slips_s else ""
        strays = f", unintended moves at {result.strays_s} s" if result.strays_s else ""
        tqdm.write(
            f"{result.name}: {'won' if result.is_won else 'not won'}, {result.grabs} grabs{slips}{strays}"
        )
    grabs = sum(result.grabs for result in results)
    landed = grabs - sum(len(result.slips_s) for result in results)
    misses = [miss for result in results for miss in result.misses_widths] or [math.nan]
    print(f"Games won: {sum(result.is_won for result in results)} of {len(results)}")
    print(f"Grabs that worked first time, leaving out retries: {landed} of {grabs} ({landed / grabs:.2%})")
    strays, moves = sum(len(each.strays_s) for each in results), sum(each.moves for each in results)
    print(f"Moves that nobody intended: {strays} of {moves}")
    print(f"Aim to grab, in card widths: p95 {np.percentile(misses, 95):.3f}, worst {max(misses):.3f}")


if __name__ == "__main__":
    main()
