"""Other programs' deals and winning lines."""

import json

from gesture_solitaire.klondike.deals import deal_position
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import PILES, format_line, parse_line
from gesture_solitaire.klondike.rules import Rules


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_deals_match_pysol(shared):
    for record in records(shared / "klondike/deals.jsonl"):
        position = deal_position(record["deal"])
        assert [" ".join(map(str, position.cards(pile))) for pile in PILES] == record["tableau"]
        assert " ".join(map(str, reversed(position.stock))) == record["stock"]


def test_pyksolve_lines_win(shared):
    wins = records(shared / "klondike/wins.jsonl")
    assert len(wins) == 76
    for record in wins:
        game = Game(record["deal"], Rules(record["draw"]))
        for move in parse_line(record["moves"]):
            game = game.play(move)
        assert game.is_won
        assert format_line(game.moves) == record["moves"]
