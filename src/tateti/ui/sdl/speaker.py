"""Plays the sounds through a child process, started at the first one.

Opening a sound device can block for half a minute, and its drivers complain straight to standard
error. Neither can be helped from a thread, but a process can be silenced and killed.
"""

import threading
from contextlib import suppress
from queue import Empty, SimpleQueue

REST = "rest"  # an open device keeps a thread busy, so it is closed between sounds
_LINGER = 5.0  # seconds


class Speaker:
    def __init__(self) -> None:
        self._orders: SimpleQueue[str | None] = SimpleQueue()
        self._thread: threading.Thread | None = None

    def play(self, name: str) -> None:
        self._orders.put(name)
        if not self._thread:
            self._thread = threading.Thread(target=self._pass_on, name="speaker", daemon=True)
            self._thread.start()

    def close(self) -> None:
        """Ends the child, whatever it is waiting for."""
        self._orders.put(None)
        if self._thread:
            self._thread.join(0.5)

    def _pass_on(self) -> None:
        from tateti.processes import own_module

        with suppress(OSError), own_module.start("tateti.ui.sdl.sound_device") as device:
            try:
                order = self._orders.get()
                while order and device.stdin:
                    device.stdin.write(f"{order}\n".encode())
                    order = self._next_order(None if order == REST else _LINGER)
            finally:
                own_module.kill(device)

    def _next_order(self, patience: float | None) -> str | None:
        try:
            return self._orders.get(timeout=patience)
        except Empty:
            return REST
