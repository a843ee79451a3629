from dataclasses import replace

import pytest
from click.testing import CliRunner

from gesture_solitaire.app.app import STANDBY_AFTER_S
from gesture_solitaire.app.recording import Opening
from gesture_solitaire.cli import main
from gesture_solitaire.klondike.difficulty import Difficulty, has_grade
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.moves import TURN
from gesture_solitaire.pointer import Trigger
from gesture_solitaire.saved.settings import Settings
from gesture_solitaire.saved.store import Store
from gesture_solitaire.screens.kiosk import GONE_S, IDLE_S, Kiosk, for_visitors
from gesture_solitaire.table.effects import Request, SettingsChanged
from gesture_solitaire.table.table import Table
from tests.support.hall import Hall
from tests.table.sitter import Sitter, game_at


def test_each_visitor_gets_a_lesson_and_an_easy_deal_and_passers_by_get_nothing(monkeypatch):
    visits = []

    def steps(hall):
        for _ in range(2):
            yield from hall.empty(3)
            yield from hall.pass_by()
            assert hall.is_inviting
            visits.append((yield from hall.visit(moves=1)))
            yield from hall.empty(GONE_S - 3)
            assert not hall.is_inviting
            yield from hall.empty(6)
            assert hall.is_inviting
            hall.change_light()
        yield from hall.empty(2 * STANDBY_AFTER_S, every_s=120)
        assert (hall.is_full_screen, hall.allows_screen_saver, hall.app.tracking.is_live) == (
            True,
            False,
            True,
        )

    Hall(steps).open(for_visitors(Settings(lesson_done=True, sound=False)), monkeypatch)
    assert len({table.game.deal for table, _ in visits}) == 2
    for table, had_lesson in visits:
        assert had_lesson
        assert table.game.can_undo
        assert has_grade(table.game.deal, table.game.rules, Difficulty.EASY)


def test_a_visit_by_keys_ends_when_nothing_is_played(monkeypatch):
    def steps(hall):
        yield from hall.keys("space")
        yield from hall.wait(2)
        yield from hall.keys("d")
        yield from hall.empty(IDLE_S - 20, every_s=10)
        assert not hall.is_inviting
        yield from hall.empty(40, every_s=10)
        assert hall.is_inviting

    Hall(steps).open(for_visitors(Settings(sound=False)), monkeypatch)


def test_no_button_or_key_leads_out_of_a_kiosk_s_table():
    sitter = Sitter()
    sitter.table = replace(Opening.of(Game(7), Settings()), is_kiosk=True).table()
    sitter.keys("d", "escape", "n", "f2", "f11", "p")
    assert (sitter.page, {button.label for button in sitter.table.buttons}) == (
        None,
        {"Undo", "Hint", "New deal"},
    )
    assert not any(isinstance(effect, Request | SettingsChanged) for effect in sitter.effects)
    sitter.table = Table(game_at("KS | | | KC KD KH QS | 0"), Settings(), (1280, 800), is_kiosk=True)
    sitter.drag("1F")
    sitter.wait(3)
    assert [button.label for button in sitter.table.view.panel.buttons] == ["New deal"]


@pytest.mark.usefixtures("cameras")
def test_the_owner_s_files_are_only_read(home, monkeypatch):
    with Store(home) as store:
        store.save_settings(Settings(felt="wine", trigger=Trigger.SCAN, draw=3))
        store.save_game(Game(7).play(TURN), 5)
    before, seen = {path: path.read_bytes() for path in home.glob("*.json")}, []
    monkeypatch.setattr(Kiosk, "run", lambda kiosk: seen.append(kiosk.app.store.settings))
    result = CliRunner().invoke(main, ["play", "--kiosk", "--view", "facing"])
    assert result.exit_code == 0, result.output
    assert (seen[0].felt, seen[0].trigger, seen[0].draw) == ("wine", Trigger.FIST, 1)
    assert {path: path.read_bytes() for path in home.glob("*.json")} == before


@pytest.mark.parametrize("option", [["--deal", "7"], ["--record", "visitors.mp4"]])
def test_a_kiosk_refuses_a_fixed_deal_and_recording(option):
    assert CliRunner().invoke(main, ["play", "--kiosk", *option]).exit_code == 2
