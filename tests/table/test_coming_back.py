"""Daily deals, difficulty, records, and the figures that a session keeps."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from gesture_solitaire.app.recording import Opening
from gesture_solitaire.app.session import Session
from gesture_solitaire.klondike.advice import Advice
from gesture_solitaire.klondike.difficulty import Difficulty, daily_deal
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.rules import Rules, Scoring
from gesture_solitaire.klondike.solver.search import Verdict
from gesture_solitaire.pointer import Action, Device
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.saved.store import Store
from gesture_solitaire.table.effects import DealWanted
from gesture_solitaire.table.inputs import Advised, CameraFound, Deal, Minimised
from gesture_solitaire.table.table import Table
from tests.table.sitter import Sitter, advice_for


class Regular(Sitter):
    """Plays through a session, so that results reach the store."""

    def __init__(self, store, game=None, device=Device.HAND):
        super().__init__(device=device)
        self.session = Session(Opening.of(game or Game(358), Settings()), store)
        self.table = self.session.table
        self.session.poll()

    def give(self, event):
        self.effects += self.session.handle(event)

    def win(self):
        before = len(self.table.game.steps)
        line = advice_for(self.table.game).line
        while not self.table.game.is_won:
            self.drag(line[len(self.table.game.steps) - before])
        self.wait(5)


def words(panel):
    return " | ".join(label.text for label in panel.labels)


def test_a_won_daily_deal_stars_its_day_and_starts_a_streak():
    player, today = Regular(Store(None)), date.today()
    player.push("New game", "Vegas", "Daily deal", "Play today's deal")
    assert (player.table.game.deal, player.table.game.rules) == (daily_deal(today), Rules())
    player.win()
    assert "Streak: 1 day " in words(player.table.view.panel)
    assert "New record: first win at draw 1" in words(player.table.view.panel)
    player.push("Menu", "Daily deal")
    assert [button.label for button in player.table.buttons if button.icon == "star"] == [str(today.day)]


def test_the_calendar_offers_past_days_and_no_future_ones():
    player, today = Regular(Store(None)), date.today()
    player.push("Menu", "Daily deal")
    assert max(int(b.label) for b in player.table.buttons if b.label.isdigit() and b.enabled) == today.day
    assert not player.button("later").enabled
    player.push("earlier", "1")
    assert player.table.game.daily == (today.replace(day=1) - timedelta(1)).replace(day=1)


def test_choosing_the_daily_deal_that_is_under_way_carries_on_with_it(home):
    with Store(home) as store:
        player = Regular(store)
        player.push("Menu", "Daily deal", "Play today's deal")
        player.drag("T")
    with Store(home) as store:
        player = Regular(store, store.game)
        player.push("Menu", "Daily deal")
        player.push("Play today's deal", seconds=1.4)
    assert (player.page, player.table.game.can_undo) == (None, True)


def test_a_difficulty_is_asked_for_and_shown():
    sitter = Sitter()
    sitter.push("New game", "Hard", "New deal")
    assert DealWanted(Rules(), True, Difficulty.HARD) in sitter.effects
    sitter.give(Deal(9, Difficulty.HARD))
    assert "Hard" in words(sitter.table.view.sidebar)


@pytest.mark.parametrize("button", ["Hint", "Go back", "Undo"])
def test_hints_and_going_back_mark_a_win_as_helped_even_after_a_restart_and_a_relaunch(home, button):
    with Store(home) as store:
        player = Regular(store)
        player.drag("T")
        player.give(Advised(Advice(Verdict.UNWINNABLE, last_winnable=0)))
        player.push(button, "New game")
        player.push("Restart this deal", seconds=1.4)
    with Store(home) as store:
        player = Regular(store, store.game)
        player.win()
    assert [result.helped for result in store.statistics.results] == [button != "Undo"]
    assert ("Won with help" in words(player.table.view.panel)) == (button != "Undo")


@pytest.mark.parametrize(
    ("answer", "seconds", "left"), [("Keep them", 1.4, 1), ("Reset them", 0.3, 1), ("Reset them", 1.4, 0)]
)
def test_a_reset_asks_first_and_the_saved_win_does_not_come_back(home, answer, seconds, left):
    with Store(home) as store:
        player = Regular(store)
        player.win()
        player.push("Statistics", "More")
        assert "Any, draw 1 | Won" in words(player.table.view.panel)
        player.push("Reset")
        player.push(answer, seconds=seconds)
        player.session.save()
    with Store(home) as store:
        assert len(store.statistics.results) == left


@pytest.mark.parametrize(("device", "grabs", "seconds"), [(Device.HAND, 3, 61), (Device.MOUSE, 0, 0)])
def test_only_a_hand_at_play_counts_as_exercise(device, grabs, seconds):
    player = Regular(store := Store(None), device=device)
    for _ in range(3):
        player.drag("T")
    player.stay(100)
    player.session.save()
    days = store.statistics.hand_play.values()
    assert sum(day.grabs for day in days) == grabs
    assert sum(day.seconds for day in days) == pytest.approx(seconds, abs=1)


def test_an_older_recording_s_keys_pass_over_the_newer_buttons():
    sitter = Sitter()
    sitter.table = replace(Opening.of(Game(7), Settings()), edition=1).table()
    sitter.keys("p", "n", "up", "up", "right", "return")
    assert sitter.table.settings == Settings(scoring=Scoring.TIMED)


def test_the_vegas_balance_runs_on_from_deal_to_deal():
    player = Regular(Store(None), Game(7, Rules(3, Scoring.VEGAS)))
    assert player.table.view.stock_count.text == "24 · 3 passes"
    player.keys(*"d" * 9)
    assert player.table.view.stock_count.text == "24 · 2 passes"
    player.keys("n")
    player.device = Device.MOUSE
    player.push("Vegas")
    player.give(Deal(7))
    assert "Balance -$104" in words(player.table.view.sidebar)
    assert player.table.view.stock_count.text == "24 · last pass"


def test_an_untouched_deal_shows_no_score_and_no_moves():
    sitter = Sitter(Game(1), auto_home=True)
    assert sitter.table.game.steps
    assert words(sitter.table.view.sidebar).startswith("Score | 0 | Time | 0:00 | Moves | 0")


def test_a_resumed_game_s_clock_waits_for_play():
    played = Sitter(Game(7))
    played.drag("T")
    sitter = Sitter()
    sitter.table = Table(played.table.game, Settings(), (1280, 800), elapsed_s=20)
    sitter.point("3")
    sitter.stay(5)
    assert sitter.table.elapsed_s == 20
    sitter.keys("d")
    sitter.wait(5)
    assert sitter.table.elapsed_s == pytest.approx(25)


@pytest.mark.parametrize("how", ["key", "menu", "minimise"])
def test_a_pause_stops_the_clock_and_hides_the_cards(how):
    sitter = Sitter(Game(7))
    sitter.drag("T")
    if how == "key":
        sitter.keys("p")
    elif how == "menu":
        sitter.push("Menu", "Pause")
    else:
        sitter.give(Minimised(True, sitter.now_s))
        sitter.push("Carry on")  # a hand that goes about other business under the camera
        sitter.give(Minimised(False, sitter.now_s))
    sitter.wait(100)
    assert sitter.table.elapsed_s < 2
    assert not any(card.face_up for card in sitter.table.view.cards)
    sitter.keys("p")
    sitter.wait(10)
    assert 10 < sitter.table.elapsed_s < 12
    assert any(card.face_up for card in sitter.table.view.cards)


@pytest.mark.parametrize("shown", [False, True])
def test_captions_need_not_give_moves_away(shown):
    sitter = Sitter("2c 9H / 3c TS | | | | 0", move_captions=shown)
    sitter.point("1")
    assert ("10 of spades" in sitter.table.view.caption.text) == shown


def test_the_missing_camera_is_mentioned_only_until_play_begins():
    sitter = Sitter(Game(7), Device.MOUSE)
    sitter.give(CameraFound(False))
    assert sitter.table.view.wants_camera
    sitter.drag("T")
    assert not sitter.table.view.wants_camera


@pytest.mark.parametrize("deal", range(1, 13))
def test_the_lesson_moves_on_with_every_turn_and_soon_comes_to_a_card(deal):
    sitter, said = Sitter(Game(deal), auto_home=True), []
    sitter.give(CameraFound(True))
    sitter.do(Action.MOVE, sitter.where("T"))
    while True:
        sitter.give(Advised(advice_for(sitter.table.game)))
        said.append(sitter.table.view.lesson.labels[-1].text)
        if "turn" not in said[-1]:
            break
        sitter.drag("T")
    assert len(set(said)) == len(said) < 15
