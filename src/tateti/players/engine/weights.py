"""Reads and writes Ultimate's trained weights: a checksum, and then a signed byte for each."""

import zlib
from functools import cache

from tateti.players.engine._network import Network
from tateti.text.resources import AssetError, asset_folder

_CHECKSUM_SIZE = 4


def weights_file(rules: str) -> str:
    """Return the name, under assets/, of the weights that were trained for that rule set."""
    return f"engine/{rules}.bin"


def packed(weights: bytes) -> bytes:
    """Return the contents of a file that holds these weights."""
    return zlib.crc32(weights).to_bytes(_CHECKSUM_SIZE) + weights


def weights_in(data: bytes) -> bytes:
    """Return the weights in the contents of a file. Raises ValueError if they are damaged."""
    weights = data[_CHECKSUM_SIZE:]
    if packed(weights) != data:
        raise ValueError("the checksum is wrong")
    return weights


@cache
def shipped_network(rules: str, *, plain: bool = False) -> Network:
    """Load the game's network for a rule set. Raises AssetError if it is missing or damaged.

    With `plain` it does not use the vector code, so that the two versions can be compared.
    """
    try:
        data = (asset_folder() / weights_file(rules)).read_bytes()
        return Network(weights_in(data), plain=plain)
    except (OSError, ValueError) as error:
        raise AssetError(f"assets/{weights_file(rules)}") from error
