"""The text catalogues: one file a language in `assets/languages/`."""

import os
import re
import sys
import tomllib
from functools import cache

from tateti.resources import AssetError, asset_folder, read_asset


class Language:
    """`words("state.wins", player="X")` gives that entry, filled in."""

    def __init__(self, code: str) -> None:
        name = f"languages/{code}.toml"
        try:
            sections = tomllib.loads(read_asset(name))
        except tomllib.TOMLDecodeError as error:
            raise AssetError(f"assets/{name}") from error
        self.code = code
        self.entries: dict[str, str] = {
            f"{section}.{key}": text
            for section, entries in sections.items()
            for key, text in entries.items()
        }

    def __call__(self, key: str, /, **details: object) -> str:
        if key not in self.entries:
            raise AssetError(f"assets/languages/{self.code}.toml")
        return self.entries[key].format(**details)

    def number(self, number: int) -> str:
        return f"{number:,}".replace(",", self("language.thousands"))

    def counted(self, key: str, count: int) -> str:
        """The entry `key_one` or `key_many`, as `count` requires."""
        form = "one" if count == 1 else "many"
        return self(f"{key}_{form}", count=self.number(count))


@cache
def shipped_languages() -> tuple[str, ...]:
    others = {file.stem for file in (asset_folder() / "languages").glob("*.toml")} - {"en"}
    return ("en", *sorted(others))


@cache
def load_language(code: str | None) -> Language:
    """The language `code`, or the system's for None."""
    return Language(code) if code else load_language(system_language())


def system_language() -> str:
    codes = (re.split(r"[_.@-]", name)[0].lower() for name in _preferred_locales())
    return next((code for code in codes if code in shipped_languages()), "en")


def _preferred_locales() -> list[str]:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
