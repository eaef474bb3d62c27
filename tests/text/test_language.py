import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest

import tateti
from support.catalogues import entries_of
from tateti.rules import RULE_SETS
from tateti.text.language import LowercasePhrase, load_language, shipped_languages
from tateti.text.resources import asset_folder


def placeholders(code):
    return {
        key: {name for _, name, _, _ in Formatter().parse(text) if name}
        for key, text in entries_of(code).items()
    }


@pytest.mark.parametrize("code", shipped_languages()[1:])
def test_every_language_has_the_same_keys_and_placeholders(code):
    assert placeholders(code) == placeholders("en")


@pytest.mark.parametrize("code", shipped_languages())
def test_no_key_stands_twice_and_a_region_holds_only_what_differs(code):
    entries = [
        (f"{section}.{key}", text)
        for file in (asset_folder() / "languages" / code).glob("*.toml")
        for section, texts in tomllib.loads(file.read_text("utf-8")).items()
        for key, text in texts.items()
    ]
    assert len(entries) == len(dict(entries))
    assert all(load_language(code).has(key) for key, _ in entries)
    language, _, region = code.partition("-")
    if region:
        assert set(entries) & set(entries_of(language).items()) == set()


def test_every_key_that_the_source_spells_out_exists():
    source = "".join(path.read_text("utf-8") for path in Path(tateti.__file__).parent.rglob("*.py"))
    entries = entries_of("en")
    sections = "|".join({key.split(".")[0] for key in entries})
    used = set(re.findall(rf"""["']((?:{sections})\.[\w-]+)["']""", source))
    used -= {"games.sqlite", "language.toml"}  # the names of files
    assert len(used) > 100
    assert {key for key in used if key not in entries and f"{key}_one" not in entries} == set()


def test_numbers_and_plurals():
    assert load_language("en").plural("explorer.positions", 1) == "1 position"
    assert load_language("es").plural("explorer.positions", 549_946) == "549.946 posiciones"


def test_users_text_stays_text():
    assert load_language("en")("state.wins", player="{0}%s") == "{0}%s wins"


def test_a_phrase_takes_a_capital_only_where_it_opens_a_sentence():
    translate, computer = load_language("en"), LowercasePhrase("the computer")
    assert translate("state.wins", player=computer) == "The computer wins"
    assert translate("state.wins", player="ana") == "ana wins"
    assert load_language("es")("state.wins", player=computer) == "Gana the computer"


def test_spanish_keeps_a_figure_with_its_sign_and_to_one_word_for_here():
    assert not [text for text in entries_of("es").values() if " %" in text]
    assert not [text for text in entries_of("es-AR").values() if "aquí" in text]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_rule_set_is_described(rules):
    sections = ["rules", "rules_line", "help", "top_line", "watched_line"]
    sections += [] if rules.has_tree else ["no_tree"]
    assert {f"{section}.{rules.name}" for section in sections} <= set(entries_of("en"))
