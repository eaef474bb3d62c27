import pytest

from support import sdl_events
from tateti.ui.sdl.input import Signal, read_events
from tateti.ui.sdl.library import sdl2
from tateti.ui.toolkit.events import Dropped, Key, Typed


@pytest.fixture
def events(window):
    list(read_events(window, 0))
    return lambda: [event for event in read_events(window, 0) if event is not Signal.REDRAW]


@pytest.mark.parametrize(
    ("key", "details", "name"),
    [
        ("1", {}, "1"),
        ("1", {"sym": ord("&")}, "1"),  # AZERTY
        ("Q", {"sym": ord("a")}, "a"),
        ("N", {"sym": 0x442}, "n"),  # Cyrillic
        ("7", {"sym": ord("m")}, "m"),  # one-handed Dvorak
        ("P", {"sym": ord("5")}, "5"),
        ("F10", {}, "f10"),
        ("Backspace", {"repeat": 1}, "backspace"),
        ("Keypad 7", {}, "1"),
        ("Keypad 3", {}, "9"),
        ("Keypad Enter", {}, "enter"),
        ("Tab", {"mod": sdl2.KMOD_LSHIFT}, "shift+tab"),
        ("Z", {"mod": sdl_events.COMMAND}, "ctrl+z"),
        ("H", {"mod": sdl2.KMOD_CAPS | sdl2.KMOD_NUM}, "h"),
        ("Right", {"repeat": 1}, "right"),
        ("Return", {"repeat": 1}, None),
        ("Q", {"mod": sdl2.KMOD_LCTRL | sdl2.KMOD_RALT}, None),  # AltGr
        ("0", {}, None),
    ],
)
def test_keys(events, key, details, name):
    sdl_events.key(key, **details)
    assert events() == ([Key(name)] if name else [])


@pytest.mark.parametrize("button", [2, 3, 4])
def test_only_the_main_button_counts(events, button):
    sdl_events.click(80, 140, button)
    assert events() == []


def test_the_pointer_is_on_the_page_at_any_size(window, events):
    sdl2.SDL_SetWindowSize(window.handle, 1920, 1080)
    sdl_events.move(960, 1079)
    (pointer,) = events()
    width, height = window.page_size
    assert pointer.point == pytest.approx((width / 2, height), abs=0.5)
    assert 640 < width < 1920


def test_a_dense_display_has_more_pixels_than_points(window, monkeypatch):
    def twice_as_dense(_, width, height):
        width._obj.value, height._obj.value = 1280, 960
        return 0

    monkeypatch.setattr(sdl2, "SDL_GetRendererOutputSize", twice_as_dense)
    window.measure()
    assert window.page_size == (640, 480)
    assert window.to_page(100, 200) == (100.5, 200.5)
    assert window.canvas.to_pixel((100, 200)) == (200, 400)


def test_text_and_dropped_files_keep_their_accents(window, events):
    window.accept_text(True)
    sdl_events.text("ñ")
    sdl_events.drop("mi foto ñ.png")
    typed, dropped = events()
    assert typed == Typed("ñ")
    assert type(dropped) is Dropped
    assert dropped.path == "mi foto ñ.png"
