"""Reads the files in `assets/`, wherever the package is installed."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path


class AssetError(Exception):
    """A file of the installation is missing or damaged.

    The message is always in English, since the catalogues may be what is missing.
    """

    def __init__(self, name: str) -> None:
        super().__init__(f"the file {name} is missing or damaged; install Tateti again")


@cache
def asset_folder() -> Path:
    """Return the folder where `assets/` is installed."""
    package = find_spec("tateti.assets")
    if package is None or package.origin is None:
        raise AssetError("assets/__init__.py")
    return Path(package.origin).parent


def read_asset(name: str) -> str:
    """Return the text of a file in `assets/`, such as "icons/play.svg". Raises AssetError."""
    try:
        return (asset_folder() / name).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise AssetError(f"assets/{name}") from error
