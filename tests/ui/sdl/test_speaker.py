import os
import sys
from array import array
from queue import SimpleQueue

import pytest

from tateti.processes import family
from tateti.ui.sdl import speaker
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.library import sdl2
from tateti.ui.sdl.speaker import RATE, play_until_silence, samples
from tateti.ui.sdl.window import Window

needs_named_pipes = pytest.mark.skipif(sys.platform == "win32", reason="it needs a named pipe")


@pytest.fixture
def sound_card(tmp_path, monkeypatch):
    """A pipe that SDL plays into. Opening it blocks until somebody listens."""
    os.mkfifo(tmp_path / "card")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")  # which also complains on standard error
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "card"))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "1")
    return tmp_path / "card"


@needs_named_pipes
def test_the_sound_is_played_and_only_our_own_messages_are_seen(window, sound_card, capfd):
    window.play_sound("loss")
    os.write(2, b"ours")
    with sound_card.open("rb") as card:
        blocks = (card.read(1024) for _ in range(10_000))
        heard = next(filter(any, blocks)) + card.read(RATE)
    assert heard.strip(b"\0") == samples("loss").strip(b"\0")
    assert capfd.readouterr() == ("", "ours")


@needs_named_pipes
def test_a_device_that_never_answers_holds_up_nothing(window, sound_card, monkeypatch):
    start, started = family.start, []

    def start_and_tell(*arguments):
        started.append(start(*arguments))
        return started[-1]

    monkeypatch.setattr(family, "start", start_and_tell)
    with Fonts() as fonts, Window(fonts) as another:
        another.play_sound("move")
        another.play_sound("win")
    assert [process.returncode for process, _ in started] == [-9]


def test_the_device_is_open_only_around_sounds_and_one_plugged_in_later_is_found(monkeypatch):
    queued, following = [], SimpleQueue()
    monkeypatch.setattr(sdl2, "SDL_QueueAudio", lambda device, wave, size: queued.append(wave))
    monkeypatch.setattr(speaker, "_LINGER", 0)
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    play_until_silence("loss", following)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    following.put("win")
    play_until_silence("move", following)
    assert queued == [samples("move"), samples("win")]
    assert not sdl2.SDL_WasInit(sdl2.SDL_INIT_AUDIO)


def test_the_sounds_are_distinct_short_and_soft_and_do_not_click():
    waves = [array("h", samples(name)) for name in ("move", "win", "loss", "draw")]
    assert len({wave.tobytes() for wave in waves}) == 4
    for wave in waves:
        assert len(wave) < RATE / 2
        assert 1000 < max(wave) < 8000
        assert abs(wave[0]) + abs(wave[-1]) < 10
