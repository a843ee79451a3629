"""Small endgames, and a search of them that shares nothing with the solver."""

import random
from dataclasses import replace

from gesture_solitaire.klondike.cards import DECK
from gesture_solitaire.klondike.moves import FOUNDATIONS
from gesture_solitaire.klondike.position import Pile, Position


def endgame(seed):
    """Uneven foundations, a talon, and a few deep piles or seven shallow ones."""
    chance = random.Random(seed)
    foundations = tuple(chance.randint(5, 11) for _ in range(4))
    cards = [card for card in DECK if card.rank > foundations[card.suit]]
    chance.shuffle(cards)
    talon = [cards.pop() for _ in range(chance.randint(0, min(7, len(cards) - 4)))]
    columns = [[] for _ in range(7)]
    in_use = chance.randint(2, 7)
    for card in cards:
        columns[chance.randrange(in_use)].append(card)
    piles = tuple(Pile(tuple(column[:-1]), tuple(column[-1:])) for column in columns)
    drawn = chance.randint(0, len(talon))
    return Position(piles, tuple(talon[drawn:]), tuple(talon[:drawn]), foundations)


def can_be_won(start, rules, limit):
    """Try every legal move. None if there are more than `limit` positions.

    The one exception: a card stays home if all lower cards were home at the start, as nothing can use it.
    """
    floor = min(start.foundations) + 1
    seen, stack = set(), [start]
    while stack and len(seen) < limit:
        position = stack.pop()
        if position.is_won:
            return True
        for move in reversed(rules.legal_moves(position)):
            if move.source in FOUNDATIONS and position.movable(move.source)[0].rank <= floor:
                continue
            after = rules.apply(position, move)
            after = replace(
                after, piles=tuple(sorted(after.piles)), recycles=after.recycles * bool(rules.passes)
            )
            if after not in seen:
                seen.add(after)
                stack.append(after)
    return None if stack else False
