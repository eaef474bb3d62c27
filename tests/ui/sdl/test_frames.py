from support import sdl_events
from support.driver import Driver
from support.shot import picture_of
from tateti.ui.sdl import frames
from tateti.ui.toolkit.geometry import Rect


def test_a_patched_frame_is_the_same_as_a_whole_one(window):
    driver = Driver(playing=False, mode="two-players")
    steps = ["tab", "f10", "down", "esc", "n", "1", "4", "2", "5", "3", "u", "f1"]
    picture_of(driver, window)
    for key in steps:
        patched = picture_of(driver.keys(key).wait(0.1), window)
        window.canvas.frames.forget()
        assert patched == picture_of(driver, window), key


def test_only_what_changed_is_drawn(window, monkeypatch):
    def show(*colours):
        with window.canvas.frame():
            window.canvas.clear(0)
            for at, colour in enumerate(colours):
                window.canvas.box(Rect(100 * at, 0, 50, 50), 0, colour)

    show(1, 2, 3)
    patches = []
    monkeypatch.setattr(frames.Frames, "_patch", lambda _, marks, places: patches.append(places))
    show(1, 2, 3)
    show(1, 9, 3)
    assert patches == [[(100, 0, 50, 50)]]


def test_a_change_of_order_alone_is_drawn(window):
    for colours in ((0xFF0000, 0xFF), (0xFF, 0xFF0000)):
        with window.canvas.frame():
            for colour in colours:
                window.canvas.box(Rect(0, 0, 50, 50), 0, colour)
        assert int.from_bytes(sdl_events.pixels(window)[:3]) == colours[-1]
