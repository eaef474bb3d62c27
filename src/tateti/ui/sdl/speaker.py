"""Plays the sounds through a child process, started at the first one.

Opening a sound device can block for half a minute, and its drivers complain straight to standard
error. Neither can be helped from a thread, but a process can be silenced and killed.
"""

import threading
from contextlib import suppress
from queue import Empty, SimpleQueue

from tateti.processes.child import Child
from tateti.processes.family import own_module

REST = "rest"  # an open device keeps a thread busy, so it is closed between sounds
_LINGER = 5.0  # seconds of silence before the device is closed


class Speaker:
    """Passes the names of sounds to the child process from a thread, so that nothing waits."""

    def __init__(self) -> None:
        self._orders: SimpleQueue[str | None] = SimpleQueue()
        self._thread: threading.Thread | None = None

    def play(self, name: str) -> None:
        """Ask for the sound "move", "win", "loss" or "draw", and return at once."""
        self._orders.put(name)
        if not self._thread:
            self._thread = threading.Thread(target=self._pass_on, name="speaker", daemon=True)
            self._thread.start()

    def close(self) -> None:
        """End the child process, whatever it is waiting for."""
        self._orders.put(None)
        if self._thread:
            self._thread.join(0.5)

    def _pass_on(self) -> None:
        with suppress(OSError), Child(own_module("tateti.ui.sdl.sound_device")) as device:
            order = self._orders.get()
            while order:
                device.send(order)
                order = self._next_order(None if order == REST else _LINGER)

    def _next_order(self, seconds: float | None) -> str | None:
        """Wait for a sound's name, or None to end. Return REST if `seconds` pass first."""
        try:
            return self._orders.get(timeout=seconds)
        except Empty:
            return REST
