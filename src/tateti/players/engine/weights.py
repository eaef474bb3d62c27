"""The file of Ultimate's trained weights: their checksum, and then one signed byte each."""

import zlib
from functools import cache

from tateti.players.engine._network import Network
from tateti.text.resources import AssetError, asset_folder

WEIGHTS_FILE = "engine/ultimate.bin"
_CHECKSUM_SIZE = 4


def packed(weights: bytes) -> bytes:
    return zlib.crc32(weights).to_bytes(_CHECKSUM_SIZE) + weights


def unpacked(data: bytes) -> Network:
    weights = data[_CHECKSUM_SIZE:]
    if packed(weights) != data:
        raise ValueError("the checksum is wrong")
    return Network(weights)


@cache
def shipped_network() -> Network:
    try:
        return unpacked((asset_folder() / WEIGHTS_FILE).read_bytes())
    except (OSError, ValueError) as error:
        raise AssetError(f"assets/{WEIGHTS_FILE}") from error
