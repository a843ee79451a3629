from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

import pytest

from gesture_solitaire.klondike.advice import Advice, SolutionCache
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules, Scoring
from gesture_solitaire.klondike.solver.search import Verdict
from gesture_solitaire.pointer import Action, Device, Trigger
from gesture_solitaire.saved.settings import Choice, Settings, Stepper, Switch
from gesture_solitaire.table.effects import DealWanted, Request, SettingsChanged
from gesture_solitaire.table.inputs import Advised, CameraFound, Deal, Notice
from gesture_solitaire.table.table import Table
from tests.table.sitter import Sitter, advice_for

SWITCHES = {name: option.label for name, option in Settings.options().items() if isinstance(option, Switch)}
NEARLY_WON = "KS / KH / KD / KC | | | QC QD QH QS | 0"


def under_way(**settings):
    sitter = Sitter(Game(7), **settings)
    sitter.drag("T")
    return sitter


def sidebar_words(sitter):
    return [label.text for label in sitter.table.view.sidebar.labels]


def test_undo_and_redo_restore_the_score():
    sitter = Sitter(Game(1))
    sitter.drag(next(move for move in sitter.table.game.legal_moves() if move.target == "F"))
    score = sitter.table.game.score()
    sitter.push("Undo")
    assert (sitter.table.game.score(), sitter.button("Undo").enabled) == (0, False)
    sitter.push("Redo")
    assert sitter.table.game.score() == score > 0


@pytest.mark.parametrize(("seconds", "is_asked"), [(0.9, False), (1.4, True)])
def test_giving_a_game_up_takes_a_held_fist(seconds, is_asked):
    sitter = under_way()
    sitter.push("New game", "Draw 3", "Vegas")
    sitter.push("New deal", seconds=seconds)
    assert (DealWanted(Rules(3, Scoring.VEGAS), True) in sitter.effects) == is_asked


def test_a_fist_that_slides_off_a_button_does_nothing():
    sitter = under_way()
    sitter.push("New game")
    sitter.do(Action.MOVE, sitter.button("Restart this deal").box.centre)
    sitter.do(Action.PRESS)
    assert sitter.table.view.cursor.ring
    sitter.do(Action.MOVE, sitter.button("New deal").box.centre)
    sitter.stay(3)
    assert sitter.table.game.can_undo
    assert not any(isinstance(effect, DealWanted) for effect in sitter.effects)


def test_restart_keeps_the_deal_and_its_rules():
    sitter = under_way()
    sitter.push("New game", "Draw 3")
    sitter.push("Restart this deal", seconds=1.4)
    assert sitter.table.game == Game(7)


def test_a_deal_can_be_chosen_by_hand():
    sitter = Sitter()
    sitter.push("New game", "Deal by number", "0", "4", "7", "Delete", "2", "Play")
    assert (sitter.table.game.deal, sitter.page) == (42, None)


def test_a_typed_deal_stays_within_range():
    sitter = Sitter()
    sitter.push("New game", "Deal by number")
    sitter.keys(*"9" * 12, "return")
    assert sitter.table.game.deal == 999_999_999


@pytest.mark.parametrize(("name", "label"), SWITCHES.items())
def test_every_setting_can_be_switched_by_hand(name, label):
    sitter = Sitter()
    wanted = not getattr(sitter.table.settings, name)
    sitter.push("Menu", "Settings")
    while label not in [button.label for button in sitter.table.buttons]:
        sitter.push("More")
    sitter.push(label)
    assert getattr(sitter.table.settings, name) == wanted
    assert sitter.effects.count(SettingsChanged({name: wanted})) == 1


@dataclass(frozen=True, kw_only=True)
class MoreSettings(Settings):
    speed: Annotated[float, Stepper("Speed", 0.8, 1.2, 0.1, "{:.0%}", section="Example")] = 1.0
    lamp: Annotated[str, Choice("Lamp", {"green": "Green", "blue": "Blue"}, section="Example")] = "green"
    loud: Annotated[bool, Switch("Loud", section="Example")] = False


def test_a_new_setting_needs_only_its_field():
    sitter = Sitter()
    sitter.table = Table(Game(1), MoreSettings(), (1280, 800))
    sitter.push("Menu", "Settings")
    while sitter.page != "Example":
        sitter.push("More")
    sitter.push("Speed +1", "Speed +1", "Speed +1", "Speed -1", "Blue", "Loud")
    assert sitter.table.settings == MoreSettings(speed=1.1, lamp="blue", loud=True)
    assert "110%" in [label.text for label in sitter.table.view.panel.labels]
    assert not any(one.box.overlap(other.box) for one, other in combinations(sitter.table.buttons, 2))


@pytest.mark.parametrize("wrong", [{"speed": 1.3}, {"speed": float("nan")}, {"lamp": "red"}, {"draw": 2}])
def test_a_setting_outside_its_range_is_refused_by_name(wrong):
    with pytest.raises(ValueError, match=f"^{next(iter(wrong))} must be"):
        MoreSettings(**wrong)


@pytest.mark.parametrize("request_", Request)
def test_requests_reach_the_app(request_):
    sitter = Sitter()
    sitter.push("Menu")
    sitter.push(request_.capitalize(), seconds=1.4)
    assert sitter.effects.count(request_) == 1


def test_dwelling_reaches_a_button_that_needs_holding():
    sitter = Sitter(trigger=Trigger.DWELL)
    for label in ("Menu", "Quit"):
        sitter.do(Action.MOVE, sitter.button(label).box.centre)
        sitter.stay(1.5)
    assert Request.QUIT not in sitter.effects
    sitter.stay(1)
    assert Request.QUIT in sitter.effects


def test_the_demo_is_offered_only_without_a_camera():
    sitter = Sitter()
    for found in (False, True):
        sitter.give(CameraFound(found))
        assert ("Demo" in [button.label for button in sitter.table.buttons]) == (not found)


def test_the_clock_runs_from_the_first_move_and_stops_in_menus_and_when_the_player_leaves():
    sitter = Sitter(Game(7), Device.MOUSE)
    sitter.wait(100)
    sitter.drag("T")
    sitter.wait(10)
    sitter.keys("escape")
    sitter.wait(100)
    assert sitter.table.elapsed_s == pytest.approx(10.5, abs=0.1)
    sitter.keys("escape")
    sitter.wait(10_000)
    assert sitter.table.elapsed_s == pytest.approx(310.5, abs=0.1)
    assert sitter.table.next_due_s == float("inf")


def test_the_clock_waits_while_the_player_is_at_another_screen():
    sitter = under_way()
    sitter.push("Menu")
    sitter.do(Action.PRESS, sitter.button("Calibrate").box.centre)
    sitter.do(Action.CANCEL)
    sitter.wait(60)
    assert sitter.table.elapsed_s < 1


def test_a_lost_game_goes_back_in_one_action():
    sitter = under_way()
    sitter.drag("T")
    sitter.drag("T")
    sitter.give(Advised(Advice(Verdict.UNWINNABLE, last_winnable=1)))
    assert "Cannot be won" in sidebar_words(sitter)
    sitter.push("Go back")
    assert len(sitter.table.game.steps) == 1
    assert sitter.table.view.caption.text == "Went back 2 moves. It can be won from here."


@pytest.mark.parametrize("dwell", [False, True])
def test_help_describes_the_way_that_the_hand_is_used(dwell):
    sitter = Sitter(trigger=Trigger.DWELL if dwell else Trigger.FIST)
    sitter.keys("f1")
    assert any("Fist" in label.text for label in sitter.table.view.panel.labels) != dwell


@pytest.mark.parametrize("found", [False, True])
def test_the_lesson_is_offered_only_with_a_camera(found):
    sitter = Sitter()
    sitter.give(CameraFound(found))
    sitter.keys("f1")
    assert sitter.button("Take the lesson").enabled == found


def test_the_verdict_can_be_switched_off():
    sitter = under_way(live_verdict=False)
    sitter.give(Advised(Advice(Verdict.UNWINNABLE, last_winnable=0)))
    assert "Cannot be won" not in sidebar_words(sitter)
    assert "Go back" not in [button.label for button in sitter.table.buttons]


def test_the_verdict_outlasts_a_move_only_briefly():
    sitter = Sitter(Game(7))
    sitter.give(Advised(Advice(Verdict.WINNABLE)))
    sitter.keys("d")
    sitter.give(Advised(Advice(thinking=True)))
    assert "Winnable" in sidebar_words(sitter)
    sitter.wait(0.6)
    assert "Thinking…" in sidebar_words(sitter)


def test_following_the_lit_hints_wins():
    sitter, notebook = Sitter(Game(1), auto_home=True), SolutionCache(Rules())
    for _ in range(300):
        if sitter.table.game.is_won:
            break
        advice = notebook.advise(sitter.table.game)
        sitter.give(Advised(advice))
        sitter.push("Hint")
        view, move = sitter.table.view, advice.line[0]
        lit = {card.place for card in view.cards if card.glow} | {p for p, s in view.slots.items() if s.glow}
        assert move.source in lit
        assert (view.arrow is None) == (len(lit) == 1) == (move.source == "T")
        sitter.drag(move)
    assert sitter.table.game.is_won


def test_a_hint_waits_for_a_search_that_is_under_way():
    sitter = Sitter(Game(7))
    sitter.give(Advised(Advice(thinking=True)))
    sitter.keys("h")
    assert not any(card.glow for card in sitter.table.view.cards)
    sitter.give(Advised(advice_for(sitter.table.game)))
    assert any(card.glow for card in sitter.table.view.cards)


def test_a_dead_stock_is_not_hinted_and_no_loss_is_claimed_without_proof():
    sitter = Sitter("KS | 3D 5D | | | 0")
    sitter.push("Hint")
    assert not any(card.glow for card in sitter.table.view.cards)
    assert "may still be a way" in sitter.table.view.caption.text


def test_a_decided_game_finishes_itself_and_a_new_one_follows():
    sitter = Sitter(NEARLY_WON)
    sitter.drag("1F")
    assert [played.automatic for played in sitter.table.log] == [False, True, True, True]
    sitter.keys("z")
    sitter.wait(5)
    assert (sitter.table.game.is_won, sitter.page) == (True, "You won!")
    sitter.push("New deal")
    sitter.give(Deal(9))
    assert (sitter.table.game.deal, sitter.page) == (9, None)


def test_a_warning_outlasts_a_move():
    sitter = Sitter()
    sitter.give(Notice("The disk is full."))
    sitter.keys("d")
    assert sitter.table.view.caption.text == "The disk is full."


def test_the_lesson_leads_through_one_real_move():
    sitter = Sitter("2c 9H / 3c TS | | | | 0")
    sitter.give(CameraFound(True))

    def instruction():
        return sitter.table.view.lesson.labels[-1].text

    assert instruction() == "Move your open hand to the 9 of hearts"
    sitter.point("1")
    assert instruction() == "Make a fist to pick it up"
    sitter.do(Action.PRESS)
    assert instruction() == "Carry it to the 10 of spades"
    sitter.carry_to(sitter.where("2"))
    assert instruction() == "Now open your hand to drop it"
    sitter.do(Action.RELEASE)
    assert (sitter.made, sitter.table.view.lesson, sitter.table.settings.lesson_done) == ("12", None, True)


def test_a_skipped_lesson_stays_away_until_asked_for():
    sitter = Sitter()
    sitter.give(CameraFound(True))
    sitter.push("Skip")
    sitter.give(CameraFound(True))
    assert sitter.table.view.lesson is None
    sitter.push("Menu", "Help", "Take the lesson")
    assert sitter.table.view.lesson
