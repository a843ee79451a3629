"""The demo's player plays whole games with photographed hands over photographed tables, by pixels alone.

    python scripts/benchmark_games.py --games 30 --seed 2027 --jobs 2

Each game has a new scene and a new deal, and every third draws three. A game takes about 20 s of CPU.
"""

import math
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from staging import FRAME_SIZE, run_all, stage_for
from tqdm import tqdm

from gesture_solitaire.app.pipeline import HandPipeline
from gesture_solitaire.app.recording import Opening
from gesture_solitaire.app.session import Session
from gesture_solitaire.errors import UserError
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.pointer import Action
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.simulation.arm import Arm
from gesture_solitaire.simulation.player import Player, winning_plan


@dataclass
class Result:
    name: str
    is_won: bool = False
    grabs: int = 0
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


def play(seed, number):
    random = np.random.default_rng([seed, number])
    name, stage, away_degrees = stage_for(number, random)
    game, plan = winnable(Rules(3 if number % 3 == 2 else 1), random)
    result = Result(f"{number}: deal {game.deal}, draw {game.rules.draw}, {name}")
    session, pipeline = Session(Opening.of(game, Settings())), HandPipeline()
    table, arm = session.table, Arm(away_degrees, stage.scene.radius_px, FRAME_SIZE, random)
    player, aim = Player(table, plan, arm), None
    for frame in player.film(stage.shoot):
        before, seen = table.game, pipeline.process(frame)
        session.handle(seen)
        aim = aim if arm.grip else table.pointer
        for event in seen.events:
            if event.action is Action.PRESS and aim and arm.grip:
                taken_at = np.clip(event.position, 0, 1) * table.layout.size
                result.misses_widths.append(math.dist(aim, taken_at) / table.layout.card_px)
        if table.game is not before and not (player.attempts and is_meant(before, table.game, player, plan)):
            result.strays_s.append(round(frame.time_s, 1))
    result.is_won, result.grabs = table.game.is_won, len(player.attempts)
    result.slips_s = [round(attempt.start_s, 1) for attempt in player.attempts if not attempt.has_worked]
    return result


def is_meant(before, after, player, plan):
    wanted = player.attempts[-1].move
    if len(after.steps) < len(before.steps):
        return wanted is None and before.position not in plan
    return after.moves[len(before.steps) :][:1] == (wanted,) and wanted == plan.get(before.position)


def main():
    results = []
    for result in run_all(play, __doc__, "game", 30):
        results.append(result)
        slips = f", slips at {result.slips_s} s" if result.slips_s else ""
        strays = f", unintended moves at {result.strays_s} s" if result.strays_s else ""
        tqdm.write(
            f"{result.name}: {'won' if result.is_won else 'LOST'}, {result.grabs} grabs{slips}{strays}"
        )
    grabs = sum(result.grabs for result in results)
    landed = grabs - sum(len(result.slips_s) for result in results)
    misses = [miss for result in results for miss in result.misses_widths] or [math.nan]
    print(f"Games won: {sum(result.is_won for result in results)} of {len(results)}")
    print(f"Grabs that did what was meant: {landed} of {grabs} ({landed / grabs:.2%})")
    print(f"Moves that nobody intended: {sum(len(result.strays_s) for result in results)}")
    print(f"Aim to grab, in card widths: p95 {np.percentile(misses, 95):.3f}, worst {max(misses):.3f}")


if __name__ == "__main__":
    main()
