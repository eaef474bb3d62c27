"""Whole catalogues. The game itself reads only the sections that it needs."""

import tomllib
from functools import cache

from tateti.text.resources import asset_folder


@cache
def entries_of(code):
    """Every entry of a language by its key, with its {placeholders} not yet filled in."""
    entries = {}
    for folder in (code.partition("-")[0], code):
        for file in (asset_folder() / "languages" / folder).glob("*.toml"):
            for section, texts in tomllib.loads(file.read_text("utf-8")).items():
                entries |= {f"{section}.{name}": text for name, text in texts.items()}
    return entries
