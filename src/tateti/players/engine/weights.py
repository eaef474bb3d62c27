"""Reads and writes Ultimate's trained weights: a checksum, and then a signed byte for each."""

import zlib
from functools import cache

from tateti.players.engine._network import Network
from tateti.text.resources import AssetError, asset_folder

WEIGHTS_FILE = "engine/ultimate.bin"
_CHECKSUM_SIZE = 4


def packed(weights: bytes) -> bytes:
    """Return the contents of a file that holds these weights."""
    return zlib.crc32(weights).to_bytes(_CHECKSUM_SIZE) + weights


def unpacked(data: bytes, *, plain: bool = False) -> Network:
    """Make a network from the contents of a file. Raises ValueError if they are damaged."""
    weights = data[_CHECKSUM_SIZE:]
    if packed(weights) != data:
        raise ValueError("the checksum is wrong")
    return Network(weights, plain=plain)


@cache
def shipped_network(*, plain: bool = False) -> Network:
    """Load the network that comes with the game. Raises AssetError if it is missing or damaged.

    With `plain` it does not use the vector code, so that the two versions can be compared.
    """
    try:
        return unpacked((asset_folder() / WEIGHTS_FILE).read_bytes(), plain=plain)
    except (OSError, ValueError) as error:
        raise AssetError(f"assets/{WEIGHTS_FILE}") from error
