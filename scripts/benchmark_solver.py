"""Measure the solver on a run of deals, replaying every line under the real rules.

    python scripts/benchmark_solver.py --first 500001 --count 400
    python scripts/benchmark_solver.py --first 500001 --count 50 --pyksolve
    python scripts/benchmark_solver.py --count 30 --grades
    python -m scripts.benchmark_solver --count 150 --proofs

Time is CPU time, so that a busy machine changes little. The peer needs `pip install pyksolve`.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from functools import partial, reduce

from tqdm import tqdm

from gesture_solitaire.klondike.advice import sensible_move
from gesture_solitaire.klondike.dealer import Order
from gesture_solitaire.klondike.deals import deal_position
from gesture_solitaire.klondike.difficulty import Difficulty, wins_blind
from gesture_solitaire.klondike.moves import PILES
from gesture_solitaire.klondike.rules import Rules, Scoring
from gesture_solitaire.klondike.solver import search
from gesture_solitaire.klondike.solver.board import pack
from gesture_solitaire.klondike.solver.search import Verdict, solve, time_limit


def ours(deal, rules, seconds):
    """The verdict, the CPU seconds, and the length of the line."""
    position = deal_position(deal)
    started = time.process_time()
    solution = solve(position, rules, give_up=time_limit(seconds, time.process_time))
    taken_s = time.process_time() - started
    assert reduce(rules.apply, solution.line, position).is_won == (solution.verdict is Verdict.WINNABLE)
    return solution.verdict, taken_s, len(solution.line)


def pyksolve(deal, rules):
    """With room for 100,000 states and then, if that is not enough, 1,000,000."""
    from pyksolve.solver import Solitaire, SolveResult

    position = deal_position(deal)
    columns = [position.cards(pile) for pile in PILES]
    dealt = [column[row] for row in range(7) for column in columns[row:]] + list(reversed(position.stock))
    solver = Solitaire()
    solver.load_solitaire("".join(f"{card.rank:02}{card.suit + 1}" for card in dealt))
    solver.reset_game(rules.draw)
    assert solver.get_pysol().split()[1:26] == [*map(str, dealt[28:]), str(dealt[0])]
    started = time.process_time()
    for states in (100_000, 1_000_000):
        solver.reset_game(rules.draw)
        result = solver.solve_fast(max_closed_count=states)
        if result is not SolveResult.CouldNotComplete:
            break
    failures = {SolveResult.CouldNotComplete: Verdict.UNKNOWN, SolveResult.Impossible: Verdict.UNWINNABLE}
    verdict = failures.get(result, Verdict.WINNABLE)
    return verdict, time.process_time() - started, solver.moves_made_normalized_count


def report(name, solver, deals, rules):
    results = [solver(deal, rules) for deal in tqdm(deals, leave=False, disable=None)]
    verdicts = Counter(verdict for verdict, *_ in results)
    times = [taken_s for _, taken_s, *_ in results]
    lengths = [moves for verdict, _, moves in results if verdict is Verdict.WINNABLE] or [0]
    shares = ", ".join(f"{verdict} {verdicts[verdict] / len(deals):.1%}" for verdict in Verdict)
    print(
        f"{name}, draw {rules.draw}: {shares}; median {statistics.median(times) * 1000:.0f} ms, "
        f"longest {max(times):.1f} s; median line {statistics.median(lengths):.0f} moves",
        flush=True,
    )


def report_grades(rules, count):
    """Deals as the game finds them, played again with other luck, and by following the blind hints."""
    for difficulty in list(Difficulty)[1:]:
        times, rates, by_hints, chance = [], [], [], random.Random(0)
        for _ in range(count):
            started = time.process_time()
            position = deal_position(Order.of(rules, difficulty).find().deal)
            times.append(1000 * (time.process_time() - started))
            rates.append(statistics.mean(wins_blind(pack(position), rules, chance) for _ in range(20)))
            while not position.is_won and (move := sensible_move(rules, position)):
                position = rules.apply(position, move)
            by_hints.append(position.is_won)
        print(
            f"{difficulty}, draw {rules.draw}: blind player wins {statistics.mean(rates):.0%}, hints win "
            f"{statistics.mean(by_hints):.0%}; found in {statistics.median(times):.0f} ms, "
            f"at most {max(times):.0f}",
            flush=True,
        )


def report_proofs(rules, seeds):
    """The long search alone, on endgames small enough to try every legal move."""
    from tests.support.endgames import can_be_won, endgame

    search.SHORT_LINE_NODES, outcomes = 0, Counter()
    search.is_deadlocked = lambda board: False
    for position in map(endgame, seeds):
        solution = solve(position, rules)
        if solution.verdict is Verdict.WINNABLE:
            assert reduce(rules.apply, solution.line, position).is_won, position
            outcomes["wins replayed"] += 1
        else:
            answer = can_be_won(position, rules, limit=3000)
            outcomes[{True: "WRONG", False: "losses confirmed", None: "too large to check"}[answer]] += 1
    print(f"draw {rules.draw}: {dict(outcomes)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--first", type=int, default=500_001)
    parser.add_argument("--count", type=int, default=400)
    parser.add_argument("--seconds", type=float, default=3.0)
    parser.add_argument("--vegas", action="store_true", help="limit the passes")
    parser.add_argument("--pyksolve", action="store_true", help="also run the peer, with unlimited passes")
    parser.add_argument("--grades", action="store_true", help="check the difficulties instead")
    parser.add_argument("--proofs", action="store_true", help="check the verdicts on endgames instead")
    options = parser.parse_args()
    deals = range(options.first, options.first + options.count)
    for draw in (1, 3):
        rules = Rules(draw, Scoring.VEGAS if options.vegas else Scoring.STANDARD)
        if options.grades:
            random.seed(options.first)
            report_grades(rules, options.count)
        elif options.proofs:
            report_proofs(rules, deals)
        else:
            report("ours", partial(ours, seconds=options.seconds), deals, rules)
        if options.pyksolve:
            report("pyksolve", pyksolve, deals, rules)


if __name__ == "__main__":
    main()
