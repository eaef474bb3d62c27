import os
import sys
from queue import SimpleQueue
from unittest.mock import MagicMock

import pytest

from tateti.processes import family
from tateti.ui.sdl import sound_device as tones
from tateti.ui.sdl import speaker as speaker_module
from tateti.ui.sdl.speaker import REST, Speaker

needs_named_pipes = pytest.mark.skipif(sys.platform == "win32", reason="it needs a named pipe")


@pytest.fixture
def speaker():
    speaker = Speaker()
    yield speaker
    speaker.close()


@pytest.fixture
def sound_card(tmp_path, monkeypatch):
    """A pipe that SDL plays into. Opening it blocks until somebody listens."""
    os.mkfifo(tmp_path / "card")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")  # which also complains on standard error
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "card"))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "1")
    return tmp_path / "card"


@needs_named_pipes
def test_the_sound_is_played_and_only_our_own_messages_are_seen(speaker, sound_card, capfd):
    speaker.play("loss")
    os.write(2, b"ours")
    with sound_card.open("rb") as card:
        blocks = (card.read(1024) for _ in range(10_000))
        heard = next(filter(any, blocks)) + card.read(tones.RATE)
    assert heard.strip(b"\0") == tones.samples("loss").strip(b"\0")
    speaker.close()
    assert capfd.readouterr() == ("", "ours")


@needs_named_pipes
def test_a_device_that_never_answers_holds_up_nothing(speaker, sound_card, monkeypatch):
    start, started = family.start, SimpleQueue()

    def start_and_tell(*arguments):
        process, end = start(*arguments)
        started.put(process)
        return process, end

    monkeypatch.setattr(family, "start", start_and_tell)
    speaker.play("move")
    process = started.get(timeout=20)
    speaker.play("win")
    speaker.close()
    assert process.wait(20) == -9


def test_a_pause_lets_the_device_rest_once(speaker, monkeypatch):
    heard = SimpleQueue()
    device = MagicMock()
    device.__enter__().send = heard.put
    device.__exit__ = lambda *_: heard.put("killed")
    monkeypatch.setattr(speaker_module, "Child", lambda command: device)
    monkeypatch.setattr(speaker_module, "_LINGER", 0)
    speaker.play("move")
    assert [heard.get(timeout=20) for _ in range(2)] == ["move", REST]
    speaker.close()
    assert heard.get(timeout=20) == "killed"
