"""Which language the user's system speaks."""

import os
import re
import sys
from collections.abc import Collection, Iterator
from pathlib import Path

_SHARED_CATALOGUES = {"es-UY": "es-AR", "es-PY": "es-AR"}  # they say vos too


def system_language(shipped: Collection[str]) -> str:
    codes = (code for name in _preferred_locales() for code in _codes(name))
    return next((code for code in codes if code in shipped), "en")


def _codes(locale: str) -> tuple[str, str]:
    """For `es_UY.UTF-8` or `es-UY`: the region's catalogue, and then the language's."""
    language, region, *_ = *re.split(r"[_.@-]", locale), ""
    regional = f"{language.lower()}-{region.upper()}"
    return _SHARED_CATALOGUES.get(regional, regional), language.lower()


def _preferred_locales() -> Iterator[str]:
    """The best first. Windows and macOS come before LANG, which editors set to their own."""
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
    """In Argentina these systems speak Mexico's or Latin America's Spanish: the locale knows."""
    return [locale if _codes(name)[1] == _codes(locale)[1] else name for name in languages]


def _ask_windows() -> tuple[list[str], str]:
    import ctypes

    kernel = vars(ctypes)["windll"].kernel32
    names, locale = ctypes.create_unicode_buffer(512), ctypes.create_unicode_buffer(85)
    count, room, as_names = ctypes.c_ulong(), ctypes.c_ulong(len(names)), 8
    kernel.GetUserPreferredUILanguages(as_names, ctypes.byref(count), names, ctypes.byref(room))
    kernel.GetUserDefaultLocaleName(locale, len(locale))
    return "".join(names).split("\0")[: count.value], locale.value


def _ask_macos() -> tuple[list[str], str]:
    import plistlib

    try:
        file = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        settings = plistlib.loads(file.read_bytes())
        return list(map(str, settings["AppleLanguages"])), str(settings.get("AppleLocale", ""))
    except Exception:  # whatever is wrong with that file, there is still LANG
        return [], ""
