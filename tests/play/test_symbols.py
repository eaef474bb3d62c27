from itertools import permutations, product

import pytest

from tateti.errors import SymbolError
from tateti.play.symbols import BUILT_IN, Symbol, named_symbol, of_player, with_symbol, without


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
        assert of_player(chosen, player) == symbol
        assert chosen[0] != chosen[1]


def test_a_lost_symbol_gives_way_to_a_default_that_is_free():
    lost = Symbol("★")
    assert without((lost, Symbol("red")), lost) == (Symbol("x"), Symbol("red"))
    assert without((lost, Symbol("x")), lost) == (Symbol("o"), Symbol("x"))
