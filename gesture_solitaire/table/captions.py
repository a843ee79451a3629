"""Words about what lies under the pointer. They never tell of a face-down card."""

from datetime import date

from gesture_solitaire.klondike.cards import RANK_NAMES
from gesture_solitaire.klondike.difficulty import Difficulty
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import FOUNDATIONS, PILES, Move, Place
from gesture_solitaire.klondike.rules import Scoring, moves_from
from gesture_solitaire.table.layout import Spot

SEPARATOR = "  ·  "


def describe(game: Game, spot: Spot, with_moves: bool = True) -> str:
    position, place = game.position, spot.place
    total, run = len(position.cards(place)), position.movable(place)
    if place is Place.STOCK:
        parts = _stock(game)
    elif place in FOUNDATIONS:
        following = f"the {RANK_NAMES[total]} is next" if total < len(RANK_NAMES) else "complete"
        parts = [run[-1].name if run else place.name.capitalize(), f"{total} of 13 home", following]
    elif not total:
        parts = ["Empty pile", "takes a King"] if place in PILES else ["The waste is empty"]
    elif not spot.cards:
        parts = [f"Pile {place}", f"{total - len(run)} face down", f"{len(run)} face up"]
    else:
        name = run[-spot.cards].name + (f" and {spot.cards - 1} more" if spot.cards > 1 else "")
        parts = [name, _destinations(game, spot)] if with_moves else [name]
        if place is Place.WASTE:
            parts.append(f"{_cards(total)} in the waste")
        else:
            parts.append(f"{total - len(run)} face down" if total > len(run) else f"{_cards(total)} here")
    return SEPARATOR.join(parts)


def describe_move(game: Game, move: Move) -> str:
    """Such as "home" or "on the 9 of clubs"."""
    if move.target is Place.HOME:
        return "home"
    run = game.position.movable(move.target)
    return f"on the {run[-1].name}" if run else "to an empty pile"


def origin(game: Game) -> str:
    """Why this deal was dealt, if it was chosen."""
    if game.daily:
        return f"Daily deal, {short_date(game.daily)}"
    return "" if game.difficulty is Difficulty.ANY else game.difficulty.capitalize()


def stock_count(game: Game) -> str:
    position, passes = game.position, game.rules.passes
    parts = [str(len(position.stock))] if position.stock else []
    if passes and game.rules.may_turn(position):
        left = passes - position.recycles - (not position.stock)
        parts.append("last pass" if left == 1 else f"{left} passes")
    return " · ".join(parts)


def joined(*parts: str) -> str:
    return SEPARATOR.join(filter(None, parts))


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def clock(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def points(score: int, scoring: Scoring) -> str:
    return f"{'-' * (score < 0)}${abs(score)}" if scoring is Scoring.VEGAS else str(score)


def _destinations(game: Game, spot: Spot) -> str:
    places = dict.fromkeys(describe_move(game, move) for move in moves_from(game.position, *spot))
    return "goes " + " or ".join(places) if places else "no move"


def _stock(game: Game) -> list[str]:
    position, passes = game.position, game.rules.passes
    if position.stock:
        parts = ["Stock", _cards(len(position.stock)), "hold to keep turning"]
    elif game.rules.may_turn(position):
        parts = ["Turn the waste over"]
    else:
        return ["No passes left" if position.waste else "The stock is used up"]
    return [*parts, f"pass {position.recycles + 1} of {passes}"] if passes else parts


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"
