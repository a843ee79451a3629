from itertools import combinations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import Place
from gesture_solitaire.klondike.rules import Rules
from gesture_solitaire.pointer import Action, Device
from gesture_solitaire.table.inputs import CameraFound
from gesture_solitaire.widgets.geometry import Box
from tests.table.sitter import LONGEST_PILE, Sitter, game_at

sizes = st.tuples(st.integers(640, 3840), st.integers(480, 2160))
ROUTES = [[], ["Menu"], ["New game"], ["New game", "Deal by number"]]
ROUTES += [["Menu", page] for page in ("Settings", "Statistics", "Help")]


def is_inside(box, size):
    return box.overlap(Box(0, 0, *size)) == pytest.approx(box.width * box.height)


@given(sizes, st.booleans())
@example((800, 600), False)
@example((3840, 2160), True)
def test_the_longest_pile_fits_and_no_card_is_under_the_sidebar(size, left_handed):
    view = Sitter(LONGEST_PILE, size=size, left_handed=left_handed).table.view
    assert all(is_inside(card.box, size) and not card.box.overlap(view.layout.sidebar) for card in view.cards)


@given(sizes, st.booleans(), st.sampled_from(ROUTES))
def test_buttons_are_large_apart_and_inside_the_window(size, left_handed, route):
    sitter = Sitter(size=size, left_handed=left_handed)
    sitter.give(CameraFound(False))
    sitter.push(*route)
    boxes = [button.box for button in sitter.table.buttons]
    assert all(is_inside(box, size) for box in boxes)
    assert min(min(box.width, box.height) for box in boxes) > 0.65 * sitter.table.layout.card_px
    assert not any(one.overlap(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("stock", ["5H", "5H 6H", "5H 6H 7H", "2H 3H 4H 5H"])
def test_at_draw_three_the_last_card_shows_and_can_be_taken(stock, left_handed):
    sitter = Sitter(game_at(f"2c KS | {stock} | | | 0", Rules(3)), Device.MOUSE, left_handed=left_handed)
    while sitter.table.game.position.stock:
        sitter.drag("T")
    waste = [card for card in sitter.table.view.cards if card.place is Place.WASTE]
    assert len({card.box for card in waste}) == min(3, len(waste))
    assert not waste[-1].box.overlap(sitter.table.layout.slots[Place.STOCK])
    sitter.do(Action.PRESS, waste[-1].box.centre)
    assert [str(card.card) for card in sitter.table.view.cards if card.held and card.face_up] == [stock[-2:]]


@pytest.mark.parametrize(
    ("place", "cards", "words"),
    [
        ("1", 2, ["9 of hearts and 1 more", "goes on the 10 of spades", "1 face down"]),
        ("1", 1, ["8 of spades", "no move", "1 face down"]),
        ("W", 1, ["2 of hearts", "goes home", "1 card in the waste"]),
        ("T", 0, ["Stock", "2 cards", "hold to keep turning"]),
        ("H", 1, ["Ace of hearts", "1 of 13 home", "the 2 is next"]),
        ("7", 0, ["Empty pile", "takes a King"]),
    ],
)
def test_an_open_hand_is_told_what_is_under_it(place, cards, words):
    sitter = Sitter("2c 9H 8S / TS | 2D 3D | 2H | AH | 0")
    sitter.point(place, cards)
    assert sitter.table.view.caption.text.split("  ·  ") == words


@pytest.mark.parametrize("device", Device)
def test_no_caption_names_a_hidden_card(device):
    sitter = Sitter(Game(3), device)
    hidden = [card.card.name for card in sitter.table.view.cards if not card.face_up]
    captions = set()
    for x in range(70, 1030, 140):
        for y in range(0, 520, 8):
            sitter.do(Action.MOVE, (x, y))
            captions.add(sitter.table.view.caption and sitter.table.view.caption.text)
    assert len(captions) > 10
    assert not any(name in str(captions) for name in hidden)
