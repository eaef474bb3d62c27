from tateti.ui.sdl.library import sdl2


def is_open():
    return bool(sdl2.SDL_WasInit(sdl2.SDL_INIT_AUDIO))


def test_the_device_is_open_only_around_a_sound(window):
    window.speaker.update(0)
    assert not is_open()
    window.play_sound("win")
    window.speaker.update(1)
    assert is_open()
    window.speaker.update(60)
    assert not is_open()


def test_no_sound_card_is_silent_in_both_senses(window, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("AUDIODEV", "no such card")
    window.play_sound("move")
    window.speaker.update(0)
    assert not is_open()
    assert capfd.readouterr().err == ""
