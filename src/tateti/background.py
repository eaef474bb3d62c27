"""Work that must not hold up the window: a computer's move, a review, a picture."""

import threading
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

T = TypeVar("T")


class StopSignal(Protocol):
    """Says whether the answer is no longer wanted. A `threading.Event` will do."""

    def is_set(self) -> bool: ...


class _Never:
    def is_set(self) -> bool:
        return False


NEVER_STOP: StopSignal = _Never()


class Job(Generic[T]):
    """Whoever started it looks at `done` when woken. Nothing is delivered unasked."""

    _result: T

    def __init__(self, work: Callable[[StopSignal], T]) -> None:
        self._work = work
        self._stop = threading.Event()
        self._finished = False
        self._error: BaseException | None = None

    def run(self) -> None:
        try:
            self._result = self._work(self._stop)
        except BaseException as error:  # raised again on the thread that asks
            self._error = error
        self._finished = True

    def cancel(self) -> None:
        """Returns at once. From now on the job is never done."""
        self._stop.set()

    @property
    def done(self) -> bool:
        return self._finished and not self._stop.is_set()

    def result(self) -> T:
        """Once it is done: what the work returned, or raised."""
        if self._error:
            raise self._error
        return self._result


class Background:
    """Owns the thinking threads. Tests put in its place one that runs each job inline."""

    def __init__(self, wake: Callable[[], None]) -> None:
        """`wake` is called, on the job's thread, when a job is done."""
        self._wake = wake
        self._closing = threading.Lock()
        self._running: set[Callable[[], None]] = set()  # how to cancel each job

    def start(self, work: Callable[[StopSignal], T]) -> Job[T]:
        job = Job(work)

        def run() -> None:
            job.run()
            with self._closing:  # so that a window that has closed is never woken
                self._running.discard(job.cancel)
                if job.done:
                    self._wake()

        with self._closing:
            self._running.add(job.cancel)
        # A daemon, since work that cannot be interrupted must not hold up the exit.
        threading.Thread(target=run, name="thinking", daemon=True).start()
        return job

    def close(self) -> None:
        """Cancel every job, without waiting for any."""
        with self._closing:
            for cancel in self._running:
                cancel()
