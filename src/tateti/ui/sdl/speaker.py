"""The child process that plays the sounds whose names it reads. Each is a few generated notes.

Opening a sound device can block for half a minute, and its drivers complain straight to standard
error. Neither can be helped from a thread, but a process can be silenced and killed.
"""

import math
import os
from array import array
from contextlib import suppress
from functools import cache
from queue import Empty, SimpleQueue
from threading import Thread

from tateti.ui.sdl.library import sdl2

RATE = 22050  # samples a second
_LOUDNESS = 5000  # of 32,767
_LINGER = 5.0  # seconds of silence before the device is closed: an open one keeps a thread busy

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


def play_until_silence(name: str, names: SimpleQueue[str]) -> None:
    """Open the device, play the sound `name` and any that soon follow it, and close the device."""
    sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO)
    wanted = sdl2.SDL_AudioSpec(RATE, sdl2.AUDIO_S16SYS, 1, 512)
    device = sdl2.SDL_OpenAudioDevice(None, False, wanted, None, 0)  # 0 if there is none
    with suppress(Empty):
        while device:
            wave = samples(name)
            sdl2.SDL_ClearQueuedAudio(device)  # so if several have piled up, only the last is heard
            sdl2.SDL_QueueAudio(device, wave, len(wave))
            sdl2.SDL_PauseAudioDevice(device, False)
            name = names.get(timeout=_LINGER)
    sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)


def _listen(names: SimpleQueue[str]) -> None:
    """Pass on each line of the input. Windows has no way to wait on a pipe for a limited time."""
    with open(0, encoding="ascii") as lines:
        for line in lines:
            names.put(line.strip())
    os._exit(0)  # the window has gone, and the other thread may be stuck on the device


if __name__ == "__main__":
    sdl2.SDL_SetHint(b"SDL_APP_NAME", b"Tateti")  # for the system's volume control
    sdl2.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
    asked_for: SimpleQueue[str] = SimpleQueue()
    Thread(target=_listen, args=(asked_for,), daemon=True).start()
    while True:
        play_until_silence(asked_for.get(), asked_for)
