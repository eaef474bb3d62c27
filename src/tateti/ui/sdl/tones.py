"""The sounds, generated: a few soft notes each."""

import math
from array import array
from functools import cache

RATE = 22050
_LOUDNESS = 5000  # of 32,767

# Each note's pitch in hertz, and its length in seconds.
_MELODIES = {
    "move": [(523, 0.08)],
    "win": [(523, 0.09), (659, 0.09), (784, 0.24)],
    "loss": [(392, 0.12), (330, 0.12), (262, 0.22)],
    "draw": [(440, 0.11), (440, 0.18)],
}


@cache
def samples(name: str) -> bytes:
    """Signed 16-bit mono, in this machine's byte order."""
    wave = array("h")
    for pitch, seconds in _MELODIES[name]:
        count = round(RATE * seconds)
        for index in range(count):
            # It starts and ends at nothing, or it would click.
            envelope = min(1, index / 100) * (1 - index / count) ** 2
            wave.append(round(_LOUDNESS * envelope * math.sin(math.tau * pitch * index / RATE)))
    return wave.tobytes()
