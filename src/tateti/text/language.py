"""The text catalogues: a folder a language in `assets/languages/`, with a file a subject.

Words in {braces} are filled in. A regional catalogue, such as `es-AR`, holds only what differs
from its language's.
"""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import NamedTuple

from tateti.text.resources import AssetError, asset_folder, read_asset
from tateti.text.system import system_language


class LowercasePhrase(str):
    """A detail, such as "the computer", that takes a capital where it opens a sentence."""


def _filled(template: str, details: Mapping[str, object]) -> str:
    for name, detail in list(details.items()):
        if isinstance(detail, LowercasePhrase):
            template = re.sub(rf"(^|[.!?] |[¡¿])\{{{name}\}}", rf"\1{{opening_{name}}}", template)
            details = {**details, f"opening_{name}": detail[:1].upper() + detail[1:]}
    return template.format(**details)


class Translator:
    """`translate("state.wins", player="X")` gives that entry, filled in."""

    def __init__(self, code: str) -> None:
        self.code = code

    @cached_property
    def entries(self) -> dict[str, str]:
        return {key: text for subject in _subjects() for key, text in self._about(subject).items()}

    def __call__(self, key: str, /, **details: object) -> str:
        for subject in _subjects():
            if key in (entries := self._about(subject)):
                return _filled(entries[key], details)
        raise AssetError(f"assets/languages/{self.code}")

    def number(self, number: int) -> str:
        return f"{number:,}".replace(",", self("language.thousands"))

    def plural(self, key: str, count: int, /, **details: object) -> str:
        """The entry `key_one` or `key_many`, as `count` requires."""
        form = "one" if count == 1 else "many"
        return self(f"{key}_{form}", count=self.number(count), **details)

    def _about(self, subject: str) -> dict[str, str]:
        return _catalogue(self.code, subject)


class Sentence(NamedTuple):
    """Something to tell a player, in whichever language they are reading when it is shown."""

    key: str
    details: Mapping[str, object] = {}

    def explain(self, translate: Translator) -> str:
        return translate(self.key, **self.details)


@cache
def shipped_languages() -> tuple[str, ...]:
    folders = {file.parent.name for file in (asset_folder() / "languages").glob("*/language.toml")}
    return ("en", *sorted(folders - {"en"}))


@cache
def load_language(code: str | None) -> Translator:
    """The language `code`, or the system's for None."""
    return Translator(code) if code else load_language(system_language(shipped_languages()))


@cache
def _subjects() -> tuple[str, ...]:
    """Each is read when first needed, so those of the first screen come first."""
    names = {file.stem for file in (asset_folder() / "languages/en").glob("*.toml")}
    first = ("language", "common", "window")
    return (*first, *sorted(names.difference(first)))


@cache
def _catalogue(code: str, subject: str) -> dict[str, str]:
    import tomllib

    language, _, region = code.partition("-")
    inherited = _catalogue(language, subject) if region else {}
    name = f"languages/{code}/{subject}.toml"
    if region and not (asset_folder() / name).exists():
        return inherited
    try:
        sections = tomllib.loads(read_asset(name))
    except tomllib.TOMLDecodeError as error:
        raise AssetError(f"assets/{name}") from error
    return inherited | {
        f"{section}.{key}": text
        for section, entries in sections.items()
        for key, text in entries.items()
    }
