"""Finds out which language the user's system speaks."""

import ctypes
import os
import re
import sys
from collections.abc import Collection, Iterator
from pathlib import Path

_SHARED_CATALOGUES = {"es-UY": "es-AR", "es-PY": "es-AR"}  # Uruguay and Paraguay say "vos" too


def system_language(shipped: Collection[str]) -> str:
    """Return the code, among `shipped`, of the language that the user prefers; or else "en"."""
    for locale in _preferred_locales():
        for code in _catalogue_codes(locale):
            if code in shipped:
                return code
    return "en"


def _catalogue_codes(locale: str) -> tuple[str, str]:
    """Return the codes of a locale's region and language: "es_MX.UTF-8" gives ("es-MX", "es")."""
    parts = re.split(r"[_.@-]", locale)
    language = parts[0].lower()
    region = parts[1].upper() if len(parts) > 1 else ""
    regional = f"{language}-{region}"
    return _SHARED_CATALOGUES.get(regional, regional), language


def _preferred_locales() -> Iterator[str]:
    """Yield the user's locales, the preferred one first.

    The settings of Windows and macOS come before LANG, which editors set to their own language.
    """
    yield from os.environ.get("LANGUAGE", "").split(":")
    if chosen := os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES"):
        yield chosen
        return
    if sys.platform == "win32":
        yield from _with_region(*_ask_windows())
    elif sys.platform == "darwin":
        yield from _with_region(*_ask_macos())
    yield os.environ.get("LANG", "")


def _with_region(languages: list[str], locale: str) -> list[str]:
    """Put `locale` in the place of each of the `languages` that is the same language.

    In Argentina, Windows and macOS speak the Spanish of Mexico or of Latin America. Only the locale
    tells where the user really is.
    """
    _, own_language = _catalogue_codes(locale)
    return [locale if _catalogue_codes(name)[1] == own_language else name for name in languages]


def _ask_windows() -> tuple[list[str], str]:
    """Return the languages of Windows' interface, the preferred one first, and the locale."""
    kernel = vars(ctypes)["windll"].kernel32  # this name exists only on Windows
    as_names = 8  # MUI_LANGUAGE_NAME: give "es-MX", and not a number
    count = ctypes.c_ulong()
    names = ctypes.create_unicode_buffer(512)
    room = ctypes.c_ulong(len(names))
    kernel.GetUserPreferredUILanguages(as_names, ctypes.byref(count), names, ctypes.byref(room))
    locale = ctypes.create_unicode_buffer(85)
    kernel.GetUserDefaultLocaleName(locale, len(locale))
    return "".join(names).split("\0")[: count.value], locale.value


def _ask_macos() -> tuple[list[str], str]:
    """Return the languages in macOS's preferences, the preferred one first, and the locale."""
    import plistlib  # slow to load, and no other system needs it

    try:
        file = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        settings = plistlib.loads(file.read_bytes())
        return list(map(str, settings["AppleLanguages"])), str(settings.get("AppleLocale", ""))
    except Exception:  # whatever is wrong with that file, there is still LANG
        return [], ""
