"""Random hands, clicks, keys and resizes. `RANDOM_EVENTS=100000` makes it a long run."""

import json
import os
import random
from collections import Counter

import msgspec
import pygame
import pytest

from gesture_solitaire.app.recording import from_fields, to_fields
from gesture_solitaire.klondike.advice import Advice
from gesture_solitaire.klondike.cards import DECK
from gesture_solitaire.klondike.game import Game
from gesture_solitaire.klondike.solver.search import Verdict
from gesture_solitaire.pointer import Action, Device
from gesture_solitaire.saved.store import NO_RESULTS
from gesture_solitaire.table import inputs
from gesture_solitaire.table.effects import DealWanted
from gesture_solitaire.ui.renderer import Renderer
from tests.table.sitter import Sitter, advice_for

EVENTS = int(os.environ.get("RANDOM_EVENTS", 4000))
KEYS = [
    *"0123456789bdfhnwyz",
    *["left", "right", "up", "down", "space", "return", "tab", "backspace", "f1", "f2", "f11", "ctrl+z"],
]
SEEDS = range(4)


def act_at_random(sitter, chance):
    table, roll = sitter.table, chance.random()
    if roll < 0.03:
        sitter.device = chance.choice(list(Device))
    elif roll < 0.6:
        width, height = table.layout.size
        anywhere = chance.uniform(-50, width + 50), chance.uniform(-50, height + 50)
        aims = [anywhere, sitter.at, chance.choice(table.view.cards).box.centre]
        aims += [chance.choice(table.buttons).box.centre] * (4 if table.view.panel else chance.random() < 0.3)
        sitter.do(chance.choices(list(Action), (8, 5, 5, 1))[0], chance.choice(aims))
    elif roll < 0.75 and not table.view.panel and table.game.legal_moves():
        make_a_legal_move(sitter, chance)
    elif roll < 0.91:
        sitter.keys(chance.choice([*KEYS, "x", "escape", "escape"]))
    elif roll < 0.93:
        sitter.wait(chance.expovariate(0.5))
    elif roll < 0.94:
        sitter.stay(1.3)
    elif roll < 0.945:
        sitter.give(inputs.Resize((chance.randint(1, 1400), chance.randint(1, 900))))
    else:
        advice = Advice(chance.choice(list(Verdict)), (), chance.choice([None, 0, 3]), chance.random() < 0.5)
        news = [inputs.Advised(advice), inputs.CameraFound(chance.random() < 0.5), inputs.Notice("Hello")]
        news.append(inputs.Shown(chance.random() < 0.5, sitter.now_s))
        sitter.give(chance.choice([*news, inputs.Tallied(NO_RESULTS.summary(), NO_RESULTS.summary())]))
    if sitter.effects and isinstance(sitter.effects[-1], DealWanted):
        sitter.give(inputs.Deal(chance.randint(1, 999)))


def make_a_legal_move(sitter, chance):
    move = chance.choice(sitter.table.game.legal_moves())
    sitter.grab(move.source)
    if sitter.table.carry and move in sitter.table.game.legal_moves():
        sitter.carry_to(sitter.table.landing_box(move).centre)
    sitter.do(Action.RELEASE)


def first_game(seed):
    """Every other seed starts near a win."""
    game = Game(1)
    for move in advice_for(game).line[: -45 if seed % 2 else 0]:
        game = game.play(move)
    return game


@pytest.mark.parametrize("seed", SEEDS)
def test_random_use_loses_no_card_leaves_none_stuck_and_replays_exactly(seed):
    sitter, chance, renderer = Sitter(first_game(seed)), random.Random(seed), Renderer()
    surface = pygame.Surface(sitter.table.layout.size)
    while len(sitter.inputs) < EVENTS / len(SEEDS):
        act_at_random(sitter, chance)
        view, last = sitter.table.view, sitter.inputs[-1] if sitter.inputs else None
        assert Counter(card.card for card in view.cards) == Counter(DECK)
        if getattr(last, "device", "") is view.cursor.device:
            lets_go = [Action.CANCEL] + [Action.RELEASE] * (
                view.cursor.device is Device.MOUSE or view.settings.trigger == "fist"
            )
            assert last.action not in lets_go or not any(card.held for card in view.cards)
        if view.cursor.device and sitter.table.carry:
            assert view.cursor.is_pressed
        if chance.random() < 0.05:
            surface = surface if surface.size == view.layout.size else pygame.Surface(view.layout.size)
            renderer.draw(surface, view, sitter.now_s)

    again = Sitter(first_game(seed))
    for event in sitter.inputs:
        again.give(from_fields(json.loads(json.dumps(to_fields(event)))))
    assert len(sitter.table.log) > 5
    assert (again.table.log, again.effects) == (sitter.table.log, sitter.effects)
    assert again.table.view == sitter.table.view


@pytest.mark.parametrize("fields", [{}, {"kind": "Dance"}, {"kind": "Key"}, {"kind": "Deal", "number": 0}])
def test_a_damaged_input_is_refused(fields):
    with pytest.raises((ValueError, msgspec.ValidationError)):
        from_fields(fields)
