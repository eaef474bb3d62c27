"""Reads the files in `assets/`, wherever the package is installed."""

from importlib.util import find_spec
from pathlib import Path


class AssetError(Exception):
    """The installation is incomplete. In English, since the catalogues may be what is missing."""

    def __init__(self, name: str) -> None:
        super().__init__(f"the file {name} is missing or damaged; install Tateti again")


def asset_folder() -> Path:
    # Compiled modules never run from a zip file, so the slow importlib.resources is not needed.
    package = find_spec("tateti.assets")
    if package is None or package.origin is None:
        raise AssetError("assets/__init__.py")
    return Path(package.origin).parent


def read_asset(name: str) -> str:
    try:
        return (asset_folder() / name).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise AssetError(f"assets/{name}") from error
