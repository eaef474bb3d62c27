import pytest
from PIL import Image

from support.driver import Driver
from tateti.ui.toolkit.events import Dropped, Key, Typed


@pytest.fixture
def driver():
    return Driver(playing=False)


@pytest.fixture
def photo(tmp_path):
    Image.new("RGB", (60, 30)).save(tmp_path / "photo.png")
    return str(tmp_path / "photo.png")


def names(driver):
    return [symbol.name.split("-")[0] for symbol in driver.match.settings.symbols]


def test_picking_the_other_players_symbol_swaps(driver):
    assert names(driver.click("X:star", "O:star")) == ["o", "star"]


@pytest.mark.parametrize("letter", "nem5")
def test_while_typing_letters_are_not_shortcuts(driver, letter):
    driver.click("O:character").send(Key(letter), Typed(letter))
    assert (names(driver), driver.showing) == (["x", letter], "SetupScreen")
    assert not driver.match.settings.mute
    assert not driver.screen.takes_text


def test_a_character_that_the_font_lacks_is_refused_and_never_drawn(driver):
    driver.click("X:character").send(Typed("★"))
    assert driver.says("font does not have")
    assert "★" not in repr(driver.drawn())
    assert names(driver.send(Typed("ñ"))) == ["ñ", "o"]


@pytest.mark.parametrize("key", ["esc", "enter", "tab"])
def test_typing_can_be_cancelled(driver, key):
    driver.click("X:character").keys(key).send(Typed("a"))
    assert (names(driver), driver.showing) == (["x", "o"], "SetupScreen")


def test_a_picture_goes_to_the_row_it_is_dropped_on_in_its_proportions(driver, photo):
    assert names(driver.send(Dropped(photo, driver.place("O:star")))) == ["x", "picture"]
    ((_, _, rect, _),) = driver.drawn("picture")
    assert rect.w == pytest.approx(2 * rect.h)


def test_dropped_elsewhere_it_needs_the_plus_tile(driver, photo):
    assert driver.send(Dropped(photo, (0, 0))).says("on a player's row")
    assert driver.click("X:picture").says("Drag a picture")
    assert names(driver.send(Dropped(photo, (0, 0)))) == ["picture", "o"]


def test_a_bad_file_keeps_the_old_symbol(driver):
    assert driver.send(Dropped(__file__, driver.place("X:star"))).says("is not a PNG")
    assert names(driver) == ["x", "o"]
