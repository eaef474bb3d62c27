"""The speaker's child process. It reads the names of sounds, and ends when its input does."""

import os

from tateti.ui.sdl import tones
from tateti.ui.sdl.library import sdl2
from tateti.ui.sdl.speaker import REST


class SoundDevice:
    def __init__(self) -> None:
        self._number = 0

    def obey(self, order: str) -> None:
        if order != REST and self._open():
            wave = tones.samples(order)
            sdl2.SDL_ClearQueuedAudio(self._number)
            sdl2.SDL_QueueAudio(self._number, wave, len(wave))
            sdl2.SDL_PauseAudioDevice(self._number, False)
        else:
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)  # closes the device too
            self._number = 0

    def _open(self) -> bool:
        if not self._number and sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO) == 0:
            wanted = sdl2.SDL_AudioSpec(tones.RATE, sdl2.AUDIO_S16SYS, 1, 512)
            self._number = sdl2.SDL_OpenAudioDevice(None, False, wanted, None, 0)
        return bool(self._number)


if __name__ == "__main__":
    sdl2.SDL_SetHint(b"SDL_APP_NAME", b"Tateti")  # for the system's volume control
    sdl2.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
    device = SoundDevice()
    while orders := os.read(0, 2**16).split():
        device.obey(orders[-1].decode())  # after a wait, the earlier ones are stale
