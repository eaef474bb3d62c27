"""The child process that plays the sounds, each of which is a few generated notes.

`speaker.py` starts it. It reads the names of sounds from its input, and ends when that does.
"""

import math
import os
from array import array
from functools import cache

from tateti.ui.sdl.library import sdl2
from tateti.ui.sdl.speaker import REST

RATE = 22050  # samples a second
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
    """Return a sound's wave: signed 16-bit mono, in this computer's byte order."""
    wave = array("h")
    for pitch, seconds in _MELODIES[name]:
        count = round(RATE * seconds)
        for index in range(count):
            # It starts and ends at nothing, or it would click.
            envelope = min(1, index / 100) * (1 - index / count) ** 2
            wave.append(round(_LOUDNESS * envelope * math.sin(math.tau * pitch * index / RATE)))
    return wave.tobytes()


class SoundDevice:
    """The sound card. It is opened for a sound, and closed again by REST."""

    def __init__(self) -> None:
        self._device_id = 0

    def obey(self, order: str) -> None:
        """Play the sound with this name, or close the device if the order is REST."""
        if order != REST and self._open():
            wave = samples(order)
            sdl2.SDL_ClearQueuedAudio(self._device_id)
            sdl2.SDL_QueueAudio(self._device_id, wave, len(wave))
            sdl2.SDL_PauseAudioDevice(self._device_id, False)
        else:
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)  # closes the device too
            self._device_id = 0

    def _open(self) -> bool:
        if not self._device_id and sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO) == 0:
            wanted = sdl2.SDL_AudioSpec(RATE, sdl2.AUDIO_S16SYS, 1, 512)
            self._device_id = sdl2.SDL_OpenAudioDevice(None, False, wanted, None, 0)
        return bool(self._device_id)


if __name__ == "__main__":
    sdl2.SDL_SetHint(b"SDL_APP_NAME", b"Tateti")  # for the system's volume control
    sdl2.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
    device = SoundDevice()
    while orders := os.read(0, 2**16).split():
        device.obey(orders[-1].decode())  # if several have piled up, only the last matters
