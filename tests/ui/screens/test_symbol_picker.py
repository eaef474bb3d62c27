import io
import sys
from types import ModuleType

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from support.driver import Driver
from support.fonts import has_emoji_font
from tateti.errors import SymbolError
from tateti.game.symbols import Symbol, picture_symbol
from tateti.ui.screens import symbol_picker as symbol_sources
from tateti.ui.toolkit.events import Dropped, Typed
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import symbol_rect


def picture(mode="RGB", size=(8, 8), colour="teal", emoji=""):
    """A symbol is known by its checksum, so each emoji's file has a title, as a real one has."""
    png, notes = io.BytesIO(), PngInfo()
    notes.add_itxt("Title", emoji)
    Image.new(mode, size, colour).save(png, "PNG", pnginfo=notes)
    return picture_symbol(png.getvalue(), emoji)


PHOTO = picture()


@pytest.fixture
def driver(monkeypatch):
    """With a computer that has every emoji and a dialog, and where every file is PHOTO."""
    stand_ins = {
        "emoji_symbol": lambda text: picture("RGBA", emoji=text),
        "import_picture": lambda path, stop: PHOTO,
        "choose_picture": lambda translate, stop: "photo.png",
        "has_dialog": lambda: True,
    }
    for name, stand_in in stand_ins.items():
        monkeypatch.setattr(symbol_sources, name, stand_in)
    return Driver(playing=False, mode="two-players")


def names(driver):
    return [
        symbol.emoji or symbol.name.split("-")[0] for symbol in driver.controller.settings.symbols
    ]


def test_a_tile_is_taken_at_once_and_the_other_players_symbol_swaps(driver):
    driver.click("symbol:X", "symbol:star", "symbol:O", "symbol:star")
    assert names(driver) == ["o", "star"]
    assert driver.showing == "SetupScreen"
    assert names(driver.click("symbol:X", "symbol:🐱")) == ["🐱", "star"]


@pytest.mark.parametrize("typed", ["Ben", "m", "e", "5"])
def test_no_letter_is_a_shortcut_and_the_last_one_stays(driver, typed):
    driver.click("symbol:O").type(typed)
    assert names(driver) == ["x", typed[-1]]
    assert driver.showing == "SymbolPicker"
    assert not driver.controller.settings.mute
    assert driver.app.takes_text
    assert not driver.keys("enter").app.takes_text


@pytest.mark.parametrize("text", ["🦖", "👩‍🚀", "🇦🇷", "👍🏽", "1️⃣", "ñ"])
def test_an_emoji_may_come_pasted_whole_or_a_code_point_at_a_time(driver, text):
    assert names(driver.click("symbol:X").paste(text + "\n"))[0] == text
    assert names(driver.type("a").send(Typed(text)))[0] == text
    assert names(driver.type("a").send(*map(Typed, text)))[0] == text


def test_a_click_on_the_typing_box_pastes_a_symbol_and_nothing_else(driver):
    for clipboard in ("🦖", "a whole sentence"):
        driver.desktop.clipboard = clipboard
        assert names(driver.click("symbol:X", "type", "done"))[0] == "🦖"


def test_a_character_that_the_font_lacks_is_an_emoji_if_it_can_be(driver):
    assert names(driver.click("symbol:X").type("♥"))[0] == "♥\ufe0f"
    assert driver.type("李").says("font does not have")
    assert "李" not in repr(driver.drawn())
    assert names(driver.type("ñ")) == ["ñ", "o"]


def test_a_pasted_word_is_refused(driver):
    assert driver.click("symbol:X").paste("Ben").says("not one visible character")


def test_a_picture_is_still_offered_after_another_symbol(driver):
    assert names(driver.click("symbol:X", "picture")) == ["picture", "o"]
    for other in ["heart", *symbol_sources.EMOJI[:9]]:
        driver.click("symbol:X", f"symbol:{other}")
    assert driver.click("symbol:O", f"symbol:{PHOTO.name}").controller.settings.symbols[1] == PHOTO


def test_a_slow_picture_shows_that_it_is_loading_and_esc_drops_it(driver):
    driver.background.holding = True
    before = driver.send(Dropped("large.png", driver.place("name:O"))).drawn()
    assert driver.says("Opening the picture")
    assert driver.wait(0.5).drawn() != before
    assert driver.keys("esc").release().showing == "SymbolPicker"
    assert names(driver) == ["x", "o"]


def test_closing_the_picker_stops_its_work(driver):
    driver.background.holding = True
    driver.click("symbol:X", "picture", "done")
    jobs = list(driver.background.held)
    assert names(driver.release()) == ["x", "o"]
    assert [job.done for job in jobs] == [False] * 2


def test_a_picture_goes_to_the_card_or_the_picker_that_it_is_dropped_on(driver):
    anywhere = Dropped("photo.png", (0, 0))
    assert driver.send(anywhere).says("on a player's card")
    assert names(driver.send(Dropped("photo.png", driver.place("name:O")))) == ["x", "picture"]
    assert names(driver.click("symbol:X").send(anywhere)) == ["picture", "x"]
    assert (
        names(driver.click("symbol:X", "symbol:star", "mode:computer").send(anywhere))[0]
        == "picture"
    )


@pytest.mark.parametrize(("has_library", "lack"), [(True, "emoji font"), (False, "uharfbuzz")])
def test_without_emoji_or_a_dialog_the_rest_works_and_a_line_says_so(
    driver, monkeypatch, has_library, lack
):
    def no_font(text):
        raise SymbolError.because("symbol_error.no_emoji_font")

    monkeypatch.setattr(symbol_sources, "emoji_symbol", no_font)
    monkeypatch.setattr(symbol_sources, "has_dialog", lambda: False)
    monkeypatch.setitem(sys.modules, "uharfbuzz", ModuleType("uharfbuzz") if has_library else None)
    driver.click("symbol:X")
    assert driver.says(lack)
    assert driver.says("needs zenity")
    assert names(driver.click("picture", "symbol:heart")) == ["heart", "o"]


def test_a_bad_file_keeps_the_old_symbol():
    driver = Driver(playing=False)
    assert driver.send(Dropped(__file__, (0, 0))).says("is not a PNG")
    assert names(driver) == ["x", "o"]


@pytest.mark.skipif(not has_emoji_font(), reason="this computer has no emoji font")
def test_the_real_font_draws_the_whole_grid():
    assert "".join(s.emoji for s in symbol_sources.offered_emoji(None)) == symbol_sources.EMOJI


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_an_oblong_picture_keeps_its_proportions(mode):
    driver = Driver(playing=False, symbols=(picture(mode, (60, 30)), Symbol("o")))
    assert {round(rect.w / rect.h, 3) for _, _, rect, _ in driver.drawn("picture")} == {2}


def test_a_photo_fills_its_cell_and_a_drawing_has_room():
    cell = Rect(0, 0, 100, 100)
    assert symbol_rect(PHOTO, cell).w > 90 > symbol_rect(picture("RGBA"), cell).w
