import os

import numpy as np
import pygame
import pytest

from gesture_solitaire.ui.sound import NAMES, RATE_HZ, Sounds, waveform


@pytest.fixture(autouse=True)
def closed_mixer():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


@pytest.mark.parametrize("name", NAMES)
def test_a_sound_is_short_soft_and_free_of_clicks(name):
    wave = waveform(name)
    assert len(wave) / RATE_HZ < (2.5 if name == "win" else 0.8)
    assert 0.05 < np.abs(wave).max() < 0.3
    assert np.abs(wave[[0, -1]]).max() < 1e-4
    power = np.abs(np.fft.rfft(wave)) ** 2
    assert power[np.fft.rfftfreq(len(wave), 1 / RATE_HZ) > 6000].sum() < 0.005 * power.sum()


def test_the_device_is_opened_by_the_first_sound():
    sounds = Sounds()
    assert pygame.mixer.get_init() is None
    sounds.play("win")
    assert pygame.mixer.get_busy()


def test_a_sound_keeps_its_pitch_when_the_mixer_was_opened_in_another_format():
    pygame.mixer.init(22050, -16, 2)
    Sounds().play("win")
    length_s = pygame.mixer.Channel(0).get_sound().get_length()
    assert length_s == pytest.approx(len(waveform("win")) / RATE_HZ, abs=0.01)


def test_without_a_device_there_is_silence(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    sounds = Sounds()
    for name in NAMES:
        sounds.play(name)
    assert pygame.mixer.get_init() is None


def test_a_missing_sound_card_is_not_complained_of(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("AUDIODEV", "none-such")
    Sounds().play("deal")
    os.write(2, b"still open")
    assert capfd.readouterr().err == "still open"
