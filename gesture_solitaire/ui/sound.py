"""The game's sounds, synthesised when first played: rustling paper, taps on cloth and a small marimba."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

type Wave = NDArray[np.float64]

RATE_HZ = 44100
_BUFFER_SAMPLES = 512  # 12 ms, so that a sound arrives with its picture
_C5, _D5, _E5, _G5, _A5, _C6 = 523.25, 587.33, 659.26, 783.99, 880.0, 1046.5


class Sounds:
    """Plays sounds by name. The audio device is opened by the first one; without a device, all are silent."""

    def __init__(self) -> None:
        self._made: dict[str, pygame.mixer.Sound] = {}

    def play(self, name: str) -> None:
        if not self._has_device:
            return
        if name not in self._made:
            samples = (waveform(name) * np.iinfo(np.int16).max).astype(np.int16)
            self._made[name] = pygame.mixer.Sound(buffer=samples.tobytes())
        self._made[name].play()

    @cached_property
    def _has_device(self) -> bool:
        pygame.mixer.quit()  # pygame.init() may have opened it with another format
        with suppress(pygame.error), _alsa_silenced():
            pygame.mixer.init(RATE_HZ, -16, 1, _BUFFER_SAMPLES, allowedchanges=0)
        return pygame.mixer.get_init() is not None


@contextmanager
def _alsa_silenced() -> Iterator[None]:
    """With no sound card, ALSA writes its complaints straight to standard error."""
    if sys.platform != "linux" or sys.__stderr__ is None:
        yield
        return
    with Path(os.devnull).open("wb") as nowhere, os.fdopen(os.dup(2), "wb") as kept:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(kept.fileno(), 2)


def waveform(name: str) -> Wave:
    """A sound's samples at `RATE_HZ`, between -1 and 1."""
    peak, recipe = _RECIPES[name]
    wave = recipe()
    return wave * (peak / float(np.abs(wave).max()))


def _envelope(length_s: float, attack_s: float) -> Wave:
    """Rises smoothly from nothing and dies away to nothing, so that neither end clicks."""
    time_s = np.arange(round(length_s * RATE_HZ)) / RATE_HZ
    rise = np.sin(np.minimum(time_s / attack_s, 1) * np.pi / 2) ** 2
    return np.asarray(rise * np.exp(-3 * time_s / length_s) * np.cos(time_s / length_s * np.pi / 2) ** 2)


def _rustle(pitch_hz: float, length_s: float, attack_s: float = 0.004) -> Wave:
    """Noise within about an octave of a pitch."""
    envelope = _envelope(length_s, attack_s)
    noise = np.random.default_rng(round(pitch_hz)).normal(size=len(envelope))
    octaves = np.log2(np.fft.rfftfreq(len(noise), 1 / RATE_HZ) / pitch_hz + 1e-9)
    band = np.fft.irfft(np.fft.rfft(noise) * np.exp(-(octaves**2)), len(noise))
    return np.asarray(envelope * band / np.abs(band).max())


def _note(pitch_hz: float, length_s: float) -> Wave:
    """A struck wooden bar, whose overtones fade sooner than its pitch."""
    envelope = _envelope(length_s, 0.005)
    phase = 2 * np.pi * pitch_hz * np.arange(len(envelope)) / RATE_HZ
    overtones = 0.2 * np.sin(2 * phase) + 0.1 * envelope**2 * np.sin(4 * phase)
    return np.asarray(envelope * (np.sin(phase) + envelope * overtones))


def _mix(*waves: Wave, gap_s: float = 0) -> Wave:
    """The waves together, each starting `gap_s` after the one before."""
    starts = [round(index * gap_s * RATE_HZ) for index in range(len(waves))]
    mixed = np.zeros(max(start + len(wave) for start, wave in zip(starts, waves, strict=True)))
    for start, wave in zip(starts, waves, strict=True):
        mixed[start : start + len(wave)] += wave
    return mixed


def _tap(pitch_hz: float) -> Wave:
    """A card landing on cloth."""
    return _mix(_rustle(pitch_hz, 0.07), 0.5 * _note(pitch_hz / 5, 0.07))


# Each sound's peak level and recipe. The commonest are the quietest, and the notes share one
# pentatonic scale, so that any two agree when they overlap.
_RECIPES: dict[str, tuple[float, Callable[[], Wave]]] = {
    "pick": (0.10, lambda: _rustle(1900, 0.07, 0.02)),
    "drop": (0.20, lambda: _tap(950)),
    "turn": (0.15, lambda: _mix(_rustle(1700, 0.11, 0.04), 0.6 * _tap(1150), gap_s=0.06)),
    "flip": (0.12, lambda: _mix(0.6 * _rustle(2200, 0.05, 0.012), _rustle(1400, 0.06), gap_s=0.035)),
    "home": (0.15, lambda: _mix(0.6 * _tap(1100), _note(_G5, 0.3), gap_s=0.01)),
    "refuse": (0.14, lambda: _mix(_note(_C5 / 2, 0.11), _note(_A5 / 4, 0.16), gap_s=0.085)),
    "button": (0.09, lambda: _mix(_note(_D5, 0.05), 0.4 * _rustle(1600, 0.025))),
    "undo": (0.11, lambda: _mix(_rustle(1500, 0.09, 0.03), _rustle(750, 0.11, 0.03), gap_s=0.045)),
    "deal": (0.15, lambda: _mix(*(0.93**n * _tap(1300 + 130 * (n * 3 % 5)) for n in range(14)), gap_s=0.05)),
    "hint": (0.11, lambda: _mix(_note(_E5, 0.25), _note(_A5, 0.4), gap_s=0.09)),
    "win": (
        0.25,
        lambda: _mix(
            *(_note(pitch, 0.5) for pitch in (_C5, _E5, _G5, _A5, _G5)),
            0.6 * _mix(*(_note(pitch, 1.3) for pitch in (_C5, _E5, _G5, _C6)), gap_s=0.02),
            gap_s=0.12,
        ),
    ),
}
NAMES = tuple(_RECIPES)
