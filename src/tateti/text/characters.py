"""Facts about characters: which ones are emoji, and how wide they are in a terminal."""

import re
import unicodedata

_START_OF_EMOJI_BLOCKS = "\U0001f300"
_PICTOGRAPH = "[\xa9\xae\u203c-\u3299\U0001f000-\U0001f1e5\U0001f200-\U0001faff]"
_STYLED = f"{_PICTOGRAPH}\ufe0f?[\U0001f3fb-\U0001f3ff]?"  # in colour, in a skin tone
_EMOJI_SEQUENCES = (
    f"{_STYLED}(\u200d{_STYLED}){{0,3}}",  # up to four, joined
    "[\U0001f1e6-\U0001f1ff]{2}",  # a country's flag
    "\U0001f3f4[\U000e0030-\U000e007a]{2,7}\U000e007f",  # a region's flag
    "[0-9#*]\ufe0f?\u20e3",  # a key cap
)


def is_emoji(text: str) -> bool:
    """Say whether `text` is exactly one emoji, which may take several code points.

    A sign such as ♥ is a plain character, unless U+FE0F follows it to ask for colour.
    """
    if len(text) == 1 and text < _START_OF_EMOJI_BLOCKS:
        # Of these older signs, Unicode calls wide those that are drawn in colour.
        is_wide = unicodedata.east_asian_width(text) == "W"
        is_east_asian_writing = "\u2b55" < text < "\U0001f000"
        if not is_wide or is_east_asian_writing:
            return False
    return any(re.fullmatch(sequence, text) for sequence in _EMOJI_SEQUENCES)


def width_of(label: str) -> int:
    """Return how many columns of a terminal `label` takes. An emoji takes two."""
    is_wide = len(label) == 1 and unicodedata.east_asian_width(label) in "WF"
    return 2 if is_wide or (not label.isascii() and is_emoji(label)) else len(label)


def centred(label: str, width: int) -> str:
    """Return `label` with spaces on both sides, so that it takes `width` columns of a terminal."""
    return label.center(width - width_of(label) + len(label))
