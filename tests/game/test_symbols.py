import io
from itertools import permutations, product

import pytest
from PIL import Image

from tateti.errors import SymbolError
from tateti.game.person import clean_name
from tateti.game.symbols import (
    BUILT_IN,
    Symbol,
    named_symbol,
    picture_symbol,
    symbol_of,
    with_symbol,
    without_symbol,
)
from tateti.text.characters import is_emoji


@pytest.mark.parametrize(
    ("text", "name"), [("STAR", "star"), ("X", "x"), ("n\u0303", "ñ"), ("A", "A"), ("{", "{")]
)
def test_names_and_characters(text, name):
    assert named_symbol(text) == Symbol(name)


@pytest.mark.parametrize("text", ["", " ", "ab", "\n", "\x1b", "\u0301", "\u200b", "\udcff"])
def test_what_is_not_one_visible_character(text):
    with pytest.raises(SymbolError, match="one visible character"):
        named_symbol(text)


def test_the_players_never_end_up_with_the_same_symbol():
    symbols = [Symbol(name) for name in (*BUILT_IN, "ñ")]
    for pair, player, symbol in product(permutations(symbols, 2), "XO", symbols):
        chosen = with_symbol(pair, player, symbol)
        assert symbol_of(chosen, player) == symbol
        assert chosen[0] != chosen[1]


def test_a_lost_symbol_gives_way_to_a_default_that_is_free():
    lost = Symbol("★")
    assert without_symbol((lost, Symbol("red")), lost) == (Symbol("x"), Symbol("red"))
    assert without_symbol((lost, Symbol("x")), lost) == (Symbol("o"), Symbol("x"))


EMOJI = [
    "🐱",
    "⚽",
    "⭐",
    "🆗",
    "♥\ufe0f",
    "👍🏽",
    "👨‍👩‍👧‍👦",
    "🏳️‍🌈",
    "🇦🇷",
    "1\ufe0f\u20e3",
    "\U0001fae8",
]
NOT_EMOJI = [
    "",
    "A",
    "1",
    "ñ",
    "♥",
    "★",
    "©",
    "あ",
    "、",
    "漢",
    "🐱🐱",
    "🐱 ",
    "🐱\u200d",
    "🇦",
    "🇦🇷🇺🇾",
]


def test_one_emoji_of_any_length_is_told_from_a_character_and_from_several():
    assert [text for text in EMOJI + NOT_EMOJI if is_emoji(text)] == EMOJI


@pytest.mark.parametrize(
    ("text", "name"),
    [("  Ana \t Paz\n", "Ana Paz"), ("In\u0303aki", "Iñaki"), (" ", ""), ("{0}%s", "{0}%s")],
)
def test_a_name_is_tidied(text, name):
    assert clean_name(text) == name


def test_a_name_may_have_sixteen_characters_and_joined_emoji():
    assert clean_name("a" * 13 + "👩‍🚀") == "a" * 13 + "👩‍🚀"
    with pytest.raises(SymbolError, match="more than 16"):
        clean_name("a" * 17)


@pytest.mark.parametrize("text", ["a\x1b[2J", "\u200d", "\u0301", "a\u202eb", "\udcff"], ids=ascii)
def test_a_name_must_be_visible_text(text):
    with pytest.raises(SymbolError, match="cannot be shown"):
        clean_name(text)


@pytest.mark.parametrize(
    ("mode", "size", "is_photo"),
    [("RGB", (9, 9), True), ("RGBA", (9, 9), False), ("RGB", (9, 4), False)],
)
def test_only_an_opaque_square_fills_its_cell(mode, size, is_photo):
    png = io.BytesIO()
    Image.new(mode, size).save(png, "PNG")
    assert picture_symbol(png.getvalue()).is_photo == is_photo
    assert not Symbol("x").is_photo
