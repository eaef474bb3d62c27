"""Work on another thread, so that it does not hold up the window, and the signal that stops it.

A computer's move, a review and the loading of a picture are each a `Job`.
"""

import threading
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

T = TypeVar("T")


class StopSignal(Protocol):
    """Tells slow work that its answer is no longer wanted. A `threading.Event` is one."""

    def is_set(self) -> bool: ...


NEVER_STOP: StopSignal = threading.Event()  # nobody sets it, so the work runs to its end


class Job(Generic[T]):
    """One piece of work, and later its result.

    A job calls nobody when it ends. Whoever started it looks at `done`, and then asks for `result`.
    """

    _result: T

    def __init__(self, work: Callable[[StopSignal], T]) -> None:
        self._work = work
        self._stop = threading.Event()
        self._finished = False
        self._error: BaseException | None = None

    def run(self) -> None:
        """Do the work on the calling thread, and keep what it returns or raises."""
        try:
            self._result = self._work(self._stop)
        except BaseException as error:  # raised again on the thread that asks
            self._error = error
        self._finished = True

    def cancel(self) -> None:
        """Tell the work to stop, without waiting for it. From now on, `done` is always false."""
        self._stop.set()

    @property
    def done(self) -> bool:
        return self._finished and not self._stop.is_set()

    def result(self) -> T:
        """Return what the work returned, or raise what it raised. Call it once `done` is true."""
        if self._error:
            raise self._error
        return self._result


class Background:
    """Runs each job on a thread of its own. When one is done, its thread calls `wake`."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._lock = threading.Lock()
        self._running: set[Callable[[], None]] = set()  # how to cancel each job
        self.gate = threading.Lock()  # while it is held, new jobs wait to begin

    def start(self, work: Callable[[StopSignal], T]) -> Job[T]:
        """Start `work` on a new thread. The signal that it is given is set by `Job.cancel`."""
        job = Job(work)

        def run() -> None:
            with self.gate:
                pass
            job.run()
            with self._lock:  # so that a window that has closed is never woken
                self._running.discard(job.cancel)
                if job.done:
                    self._wake()

        with self._lock:
            self._running.add(job.cancel)
        # A daemon, since work that cannot be interrupted must not hold up the exit.
        threading.Thread(target=run, name="thinking", daemon=True).start()
        return job

    def close(self) -> None:
        """Cancel every job, without waiting for any."""
        with self._lock:
            for cancel in self._running:
                cancel()
