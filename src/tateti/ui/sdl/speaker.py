"""Plays the sounds. An open device keeps a thread busy, so it is open only around them."""

from tateti.ui.sdl import tones
from tateti.ui.sdl.library import quiet_stderr, sdl2

_LINGER = 5.0


class Speaker:
    def __init__(self) -> None:
        self._device = 0
        self._absent = False
        self._pending: str | None = None
        self._close_at = 0.0

    def play(self, name: str) -> None:
        """It sounds at the next `update`, so that a slow device never holds up the picture."""
        self._pending = name

    def update(self, now: float) -> None:
        name, self._pending = self._pending, None
        if name and self._open():
            wave = tones.samples(name)
            sdl2.SDL_ClearQueuedAudio(self._device)
            sdl2.SDL_QueueAudio(self._device, wave, len(wave))
            self._close_at = now + _LINGER
        elif self._device and now >= self._close_at:
            self._close()

    def _open(self) -> bool:
        if not self._device and not self._absent:
            wanted = sdl2.SDL_AudioSpec(tones.RATE, sdl2.AUDIO_S16SYS, 1, 512)
            with quiet_stderr():
                if sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO) == 0:
                    self._device = sdl2.SDL_OpenAudioDevice(None, False, wanted, None, 0)
            if self._device:
                sdl2.SDL_PauseAudioDevice(self._device, False)
            else:
                self._absent = True
                self._close()
        return bool(self._device)

    def _close(self) -> None:
        sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)  # closes the device too
        self._device = 0
