import pytest

from tateti.ui.sdl.library import sdl2
from tateti.ui.sdl.sound_device import SoundDevice
from tateti.ui.sdl.speaker import REST


@pytest.fixture
def device():
    device = SoundDevice()
    yield device
    device.obey(REST)


def is_open():
    return bool(sdl2.SDL_WasInit(sdl2.SDL_INIT_AUDIO))


def test_the_device_is_open_only_around_a_sound(device):
    assert not is_open()
    device.obey("win")
    assert is_open()
    device.obey(REST)
    assert not is_open()


def test_a_device_that_is_plugged_in_later_is_found(device, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    device.obey("move")
    assert not is_open()
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    device.obey("move")
    assert is_open()
