import plistlib
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tateti.text import system
from tateti.text.system import system_language

SHIPPED = ("en", "es", "es-AR")


@pytest.fixture
def language_on(monkeypatch):
    def ask(platform, **environment):
        monkeypatch.setattr(system, "sys", SimpleNamespace(platform=platform))
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            monkeypatch.setenv(name, environment.get(name, ""))
        return system_language(SHIPPED)

    return ask


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({}, "en"),
        ({"LANG": "es_ES.UTF-8@euro"}, "es"),
        ({"LANG": "es_AR.UTF-8"}, "es-AR"),
        ({"LANG": "es_UY"}, "es-AR"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "es_ES", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US", "LC_MESSAGES": "es_MX"}, "es"),
        ({"LANG": "en_US", "LANGUAGE": "ca:es:en"}, "es"),
        ({"LANG": "es_PY.UTF-8", "LANGUAGE": "gn"}, "es-AR"),
    ],
)
def test_it_follows_the_variables(language_on, environment, code):
    assert language_on("linux", **environment) == code


DESKTOPS = [
    (["es-419"], "es-CO", "es"),
    (["es-MX", "en-US"], "es-AR", "es-AR"),
    (["en-US"], "es-AR", "en"),
    (["gn-PY", "es-419"], "es_PY", "es-AR"),
    (["fr-FR"], "fr-FR", "en"),
]


@pytest.mark.parametrize(("languages", "locale", "code"), DESKTOPS)
def test_windows_outranks_an_editors_lang(language_on, monkeypatch, languages, locale, code):
    monkeypatch.setattr(system, "_ask_windows", lambda: (languages, locale))
    assert language_on("win32", LANG="en_US.UTF-8") == code
    assert language_on("win32", LANGUAGE="es") == "es"


@pytest.mark.parametrize(("languages", "locale", "code"), DESKTOPS)
def test_so_does_macos(language_on, monkeypatch, tmp_path, languages, locale, code):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert language_on("darwin", LANG="es_ES") == "es"
    file = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    settings = {"AppleLanguages": languages, "AppleLocale": locale}
    file.write_bytes(plistlib.dumps(settings, fmt=plistlib.FMT_BINARY))
    assert language_on("darwin", LANG="en_US.UTF-8") == code


@pytest.mark.skipif(sys.platform != "win32", reason="it asks Windows")
def test_windows_answers_with_names():
    languages, locale = system._ask_windows()
    assert re.fullmatch(r"([a-z]{2,3}(-\w+)* ){2,}", " ".join([*languages, locale, ""]))
