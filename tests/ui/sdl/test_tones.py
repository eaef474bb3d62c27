from array import array

from tateti.ui.sdl.sound_device import RATE, samples


def test_the_sounds_are_distinct_short_and_soft_and_do_not_click():
    waves = [array("h", samples(name)) for name in ("move", "win", "loss", "draw")]
    assert len({wave.tobytes() for wave in waves}) == 4
    for wave in waves:
        assert len(wave) < RATE / 2
        assert 1000 < max(wave) < 8000
        assert abs(wave[0]) + abs(wave[-1]) < 10
