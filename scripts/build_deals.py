"""Writes assets/deals.json: the graded deals that are dealt when no new one is found in time."""

import json
import random
from pathlib import Path

from gesture_solitaire.klondike.dealer import KINDS, Order
from gesture_solitaire.klondike.difficulty import WINS

if __name__ == "__main__":
    random.seed(0)
    orders = [Order(rules, difficulty) for rules in KINDS for difficulty in WINS]
    deals = {
        order.name: [order.find().deal for _ in range(10 if order.rules.passes else 40)] for order in orders
    }
    lines = ",\n".join(f" {json.dumps(name)}: {numbers}" for name, numbers in deals.items())
    (Path(__file__).parents[1] / "assets/deals.json").write_text(f"{{\n{lines}\n}}\n")
