import random

import pytest

from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import Place
from gesture_solitaire.klondike.rules import Rules, Scoring
from gesture_solitaire.pointer import Action, Device, Trigger
from gesture_solitaire.table.effects import Sound
from gesture_solitaire.table.inputs import Resize
from gesture_solitaire.table.layout import Spot
from gesture_solitaire.table.view import Glow
from tests.table.sitter import LONGEST_PILE, Sitter, advice_for, game_at

TWO_HOMES = "2c 9H / 3c TS / 4c TC / 5c 4D / 6c AS | 2D 3D | | | 0"
DEAD_STOCK = "2c KS | 3D 5D 7D QH 9D 4S | | | 0"
either_device = pytest.mark.parametrize("device", Device)


@either_device
def test_a_dragged_card_lands_with_a_sound(device):
    sitter = Sitter(TWO_HOMES, device)
    sitter.drag("13")
    assert sitter.made == "13"
    assert [effect.name for effect in sitter.effects if isinstance(effect, Sound)] == ["pick", "drop", "flip"]


def test_legal_targets_light_up_and_the_nearest_is_singled_out():
    sitter = Sitter(TWO_HOMES)
    sitter.grab("1")
    sitter.carry_to(sitter.where("3"))
    lit = {card.place: card.glow for card in sitter.table.view.cards if card.glow}
    assert lit == {Place.PILE_2: Glow.LEGAL, Place.PILE_3: Glow.LANDING}


@pytest.mark.parametrize(
    ("column", "made"), [(1.4, ""), (1.6, "12"), (2.4, "12"), (2.6, "13"), (3.7, "13"), (3.95, ""), (5, "")]
)
def test_a_drop_snaps_to_the_legal_pile_overlapped_most(column, made):
    sitter = Sitter(TWO_HOMES)
    (first, _), (second, _) = sitter.where("1"), sitter.where("2")
    sitter.grab("1")
    sitter.carry_to((first + (column - 1) * (second - first), 650))
    sitter.stay(1)
    sitter.do(Action.RELEASE)
    assert (sitter.made, sitter.table.carry) == (made, None)


def test_any_foundation_takes_a_card_to_its_own():
    sitter = Sitter(TWO_HOMES)
    sitter.grab("5")
    sitter.carry_to(sitter.where("C"))
    sitter.do(Action.RELEASE)
    assert sitter.made == "5F"


@pytest.mark.parametrize(
    ("pile", "seconds", "made"), [("5", 0.3, "5F"), ("1", 0.3, "12"), ("4", 0.3, ""), ("5", 1, "")]
)
def test_only_a_quick_squeeze_sends_a_card_to_its_best_place(pile, seconds, made):
    sitter = Sitter(TWO_HOMES)
    sitter.point(pile)
    sitter.squeeze(seconds)
    assert sitter.made == made


@pytest.mark.parametrize(("device", "made"), [(Device.HAND, "5F"), (Device.MOUSE, "")])
def test_a_hand_that_lurches_and_comes_back_has_still_made_a_quick_squeeze(device, made):
    sitter = Sitter(TWO_HOMES, device)
    sitter.grab("5")
    x, y = sitter.at
    sitter.do(Action.MOVE, (x, y + 120))
    sitter.do(Action.RELEASE, (x, y + 10))
    assert sitter.made == made


@pytest.mark.parametrize("y", [215, 400, 560])
def test_a_card_taken_from_anywhere_on_its_pile_lands_where_the_hand_points(y):
    sitter = Sitter("/ / / / / / 2c 3c 4c 5c 6c 7c AS | | | | 0")
    sitter.do(Action.PRESS, (sitter.where("7")[0], y))
    sitter.do(Action.MOVE, sitter.where("S"))
    sitter.do(Action.RELEASE)
    assert sitter.made == "7F"


def test_a_double_click_sends_one_card():
    sitter = Sitter("2c ah AS | | | | 0", Device.MOUSE)
    sitter.point("1")
    sitter.squeeze(0.05)
    sitter.squeeze(0.05)
    assert sitter.made == "1F"


@pytest.mark.parametrize("size", [(800, 600), (1280, 800), (1920, 1080), (3840, 2160)])
@pytest.mark.parametrize("cards", range(1, 14))
def test_a_trembling_hand_takes_any_card_of_the_longest_run(size, cards):
    sitter, chance = Sitter(LONGEST_PILE, size=size), random.Random(cards)
    sitter.point("1", cards)
    (x, y), tremble = sitter.at, 0.25 * sitter.table.layout.card_px
    for _ in range(50):
        sitter.do(Action.MOVE, (x + chance.uniform(-tremble, tremble), y + chance.uniform(-tremble, tremble)))
        assert sitter.table.marked == Spot(Place.PILE_1, cards)
    sitter.do(Action.PRESS)
    assert sum(card.held for card in sitter.table.view.cards) == cards


def test_a_hand_moving_down_a_run_marks_each_card_in_turn():
    sitter, marked = Sitter(LONGEST_PILE), []
    x, _ = sitter.where("1")
    for y in range(230, 800, 4):
        sitter.do(Action.MOVE, (x, y))
        marked.append(sitter.table.marked.cards)
    assert list(dict.fromkeys(marked)) == list(range(13, 0, -1))


@pytest.mark.parametrize("interrupt", [lambda s: s.do(Action.CANCEL), lambda s: s.give(Resize((900, 700)))])
def test_interrupted_cards_go_back_and_nothing_is_played(interrupt):
    sitter = Sitter(TWO_HOMES)
    sitter.grab("1")
    sitter.carry_to(sitter.where("2"))
    interrupt(sitter)
    assert not any(card.held for card in sitter.table.view.cards)
    sitter.do(Action.RELEASE)
    assert sitter.made == ""


@either_device
def test_an_unhurried_squeeze_turns_the_stock_once(device):
    sitter = Sitter(DEAD_STOCK, device)
    sitter.point("T")
    sitter.squeeze(0.85)
    assert sitter.made == "T"


@pytest.mark.parametrize(("wanted", "reaction_s"), [("5D", 0.6), ("7D", 0.6), ("QH", 1.4), ("9D", 0.6)])
def test_a_slow_player_can_stop_the_turning_stock_at_any_card(wanted, reaction_s):
    sitter = Sitter(DEAD_STOCK)
    sitter.grab("T")
    while str(sitter.table.game.position.waste[-1]) != wanted:
        sitter.do(Action.MOVE)
    sitter.stay(reaction_s)
    sitter.do(Action.RELEASE)
    sitter.stay(3)
    assert str(sitter.table.game.position.waste[-1]) == wanted


@either_device
def test_holding_never_turns_the_waste_over(device):
    sitter = Sitter(DEAD_STOCK, device)
    sitter.grab("T")
    sitter.stay(30)
    assert sitter.made == "T T T T T T"


def test_a_hand_lost_on_the_stock_turns_no_more():
    sitter = Sitter(DEAD_STOCK)
    sitter.grab("T")
    sitter.wait(5)
    sitter.do(Action.CANCEL)
    assert sitter.made == "T"


def test_the_stock_refuses_a_pass_that_the_rules_do_not_allow():
    sitter = Sitter(game_at("2c KS | | 3D | | 0", Rules(1, Scoring.VEGAS)))
    sitter.drag("T")
    assert (sitter.made, sitter.table.view.caption.text) == ("", "No passes left")


def test_dwelling_picks_up_and_drops_and_a_fist_does_nothing():
    sitter = Sitter(TWO_HOMES, trigger=Trigger.DWELL)
    sitter.point("5")
    sitter.squeeze()
    sitter.point("1")
    sitter.stay(2.5)
    assert (sitter.made, sitter.table.carry.source) == ("", Spot(Place.PILE_1, 1))
    sitter.carry_to(sitter.where("2"))
    sitter.stay(10)
    assert (sitter.made, sitter.table.carry) == ("12", None)


def test_dwelling_turns_the_stock_until_the_hand_leaves():
    sitter = Sitter(DEAD_STOCK, trigger=Trigger.DWELL)
    sitter.point("T")
    sitter.stay(2.4)
    sitter.do(Action.MOVE, (600, 700))
    sitter.stay(5)
    assert sitter.made == "T T"


def test_a_resting_hand_leaves_the_pointer_to_the_mouse_until_it_really_moves():
    sitter = Sitter(TWO_HOMES)
    rest = sitter.where("5")
    sitter.do(Action.MOVE, rest)
    for x in (300, 320, 340):
        sitter.do(Action.MOVE, (x, 700), Device.MOUSE)
    for step in range(100):
        sitter.do(Action.MOVE, (rest[0] + step % 9, rest[1]))
    sitter.squeeze()
    assert (sitter.made, sitter.table.cursor.at) == ("", pytest.approx((340, 700)))
    sitter.point("1")
    assert sitter.table.view.cursor.device is Device.HAND


def test_a_nudged_mouse_does_not_disturb_a_hand_that_carries_cards():
    sitter = Sitter(TWO_HOMES)
    sitter.grab("1")
    at = sitter.at
    for x in (300, 500):
        sitter.do(Action.MOVE, (x, 700), Device.MOUSE)
    sitter.do(Action.CANCEL, at, Device.MOUSE)
    sitter.carry_to(sitter.where("2"))
    sitter.do(Action.RELEASE)
    assert sitter.made == "12"


def test_undoing_a_draw_leaves_no_card_to_play():
    sitter = Sitter("2c KS | QH 3D | | | 0", Device.MOUSE)
    sitter.drag("T")
    sitter.grab("W")
    sitter.carry_to(sitter.where("1"))
    sitter.keys("z")
    sitter.do(Action.RELEASE)
    sitter.point("W")
    sitter.squeeze()
    assert sitter.made == "T"
    assert not sitter.table.game.position.waste


@either_device
@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("draw", [1, 3])
def test_a_whole_game_is_won_by_dragging(device, left_handed, draw):
    sitter = Sitter(Game(1, Rules(draw)), device, left_handed=left_handed)
    for move in advice_for(sitter.table.game).line:
        if not sitter.table.game.is_won:
            sitter.drag(move)
    assert sitter.table.game.is_won
    assert tuple(played.move for played in sitter.table.log) == sitter.table.game.moves
