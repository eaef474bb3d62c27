"""The text catalogues, from which comes everything that a player reads.

`assets/languages/` has a folder for each language, and in it a TOML file for each subject. The
key "state.wins" is the entry `wins` in the section `[state]`, in whichever file that stands.
A regional catalogue, such as `es-AR`, holds only what differs from its language's.

A section is parsed only when it is first needed, because parsing them all would slow the launch.
"""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from tateti.text.resources import AssetError, asset_folder, read_asset
from tateti.text.system import system_language

_START_OF_A_SENTENCE = r"(^|[.!?] |[¡¿])"


class Translator:
    """Gives the entries of one language: `translate("state.wins", player="X")` is "X wins"."""

    def __init__(self, code: str) -> None:
        self.code = code  # such as "en" or "es-AR"

    def has(self, key: str) -> bool:
        """Say whether the language has the entry `key`."""
        section, _, name = key.partition(".")
        return name in _section(self.code, section)

    def __call__(self, key: str, /, **details: object) -> str:
        """Return the entry `key`, with each {placeholder} replaced by the detail of that name.

        A detail that can `explain` itself, as a `Sentence` or an error can, is translated too.
        """
        section, _, name = key.partition(".")
        template = _section(self.code, section).get(name)
        if template is None:
            raise AssetError(f"assets/languages/{self.code}")
        for word, detail in details.items():
            if hasattr(detail, "explain"):
                details[word] = detail.explain(self)
        return _filled_in(template, details)

    def number(self, number: int) -> str:
        """Return the number with this language's separator of thousands: 4,520 or 4.520."""
        return f"{number:,}".replace(",", self("language.thousands"))

    def plural(self, key: str, count: int, /, **details: object) -> str:
        """Return the entry `key_one` if `count` is 1, else `key_many`, with {count} filled in."""
        form = "one" if count == 1 else "many"
        return self(f"{key}_{form}", count=self.number(count), **details)


class Sentence(NamedTuple):
    """Something to tell a player later, in whichever language they are reading by then."""

    key: str
    details: Mapping[str, object] = {}

    def explain(self, translate: Translator) -> str:
        """Return the sentence in the player's language."""
        return translate(self.key, **self.details)


class LowercasePhrase(str):
    """A detail, such as "the computer", that takes a capital where it opens a sentence."""


@cache
def shipped_languages() -> tuple[str, ...]:
    """Return the codes of the languages that have a catalogue, with "en" first."""
    codes = {file.parent.name for file in (asset_folder() / "languages").glob("*/language.toml")}
    return ("en", *sorted(codes - {"en"}))


@cache
def load_language(code: str | None) -> Translator:
    """Return the translator for the language `code`, or for the system's language if it is None."""
    return Translator(code) if code else load_language(system_language(shipped_languages()))


def language_name(code: str) -> str:
    """Return what a language calls itself, such as "Español"."""
    return load_language(code)("language.name")


def _parent(code: str) -> str:
    """Return the language of a regional catalogue: "es" for "es-AR", and for "es" too."""
    return code.partition("-")[0]


@cache
def _section(code: str, section: str) -> dict[str, str]:
    """Return the entries of one section by name. Raises AssetError if a file is damaged."""
    entries = {} if code == _parent(code) else dict(_section(_parent(code), section))
    for file_name, text in _section_texts(code).get(section, []):
        try:
            entries |= tomllib.loads(text)[section]
        except tomllib.TOMLDecodeError as error:
            raise AssetError(f"assets/{file_name}") from error
    return entries


@cache
def _section_texts(code: str) -> dict[str, list[tuple[str, str]]]:
    """Return the parts of each section: the name of a file, and the TOML that it has for it."""
    sections: dict[str, list[tuple[str, str]]] = {}
    for file in (asset_folder() / "languages" / code).glob("*.toml"):
        file_name = f"languages/{code}/{file.name}"
        for text in f"\n{read_asset(file_name)}".split("\n[")[1:]:
            sections.setdefault(text.partition("]")[0], []).append((file_name, f"[{text}"))
    return sections


def _filled_in(template: str, details: Mapping[str, object]) -> str:
    """Fill in the placeholders. A `LowercasePhrase` gets a capital where it opens a sentence."""
    values = dict(details)
    for name, detail in details.items():
        if isinstance(detail, LowercasePhrase):
            opening = _START_OF_A_SENTENCE + re.escape(f"{{{name}}}")
            template = re.sub(opening, rf"\1{{capital_{name}}}", template)
            values[f"capital_{name}"] = detail[:1].upper() + detail[1:]
    return template.format(**values)
