"""Which language the user's system speaks."""

import os
import re
import sys
from collections.abc import Collection


def system_language(shipped: Collection[str]) -> str:
    codes = (re.split(r"[_.@-]", name)[0].lower() for name in _preferred_locales())
    return next((code for code in codes if code in shipped), "en")


def _preferred_locales() -> list[str]:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
