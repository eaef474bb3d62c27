"""Runs a screen's slow work in the background, and hands over its result on the main thread."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

from tateti.background import Background, Job, StopSignal
from tateti.errors import ExplainedError, FatalError

T = TypeVar("T")

NEVER = math.inf  # the time of something that will not happen
_PATIENCE = 0.25  # seconds before the busy sign appears; for shorter work it would only flicker
BUSY_FRAME = 0.1  # seconds between the frames of the busy sign


class Task:
    """Holds one background job at a time, and then its result."""

    def __init__(
        self,
        workers: Background,
        clock: Callable[[], float],
        show_error: Callable[[ExplainedError], object],
    ) -> None:
        self._workers = workers
        self._clock = clock
        self._show_error = show_error
        self._job: Job[Any] | None = None
        self._key: object = None
        self.result: Any = None  # None until the job is done, and again once it is cancelled

    def start(
        self,
        work: Callable[[StopSignal], T],
        then: Callable[[T], object] = lambda result: None,
        failed: Callable[[ExplainedError], object] | None = None,
    ) -> None:
        """Cancel any earlier job and start `work`. `then` will be called with its result.

        If it raises an ExplainedError, `failed` is called with that, or else a notice shows it.
        """
        self.cancel()
        self._then, self._failed = then, failed or self._show_error
        self._busy_from = self._clock() + _PATIENCE
        self._job = self._workers.start(work)

    def start_once(
        self,
        key: object,
        work: Callable[[StopSignal], T],
        then: Callable[[T], object] = lambda result: None,
    ) -> None:
        """Start `work`, unless the last job was started with an equal `key` and not cancelled."""
        if key != self._key:
            self.start(work, then)
            self._key = key

    def cancel(self) -> None:
        """Stop any job, and forget its result."""
        if self._job:
            self._job.cancel()
        self._job = self._key = self.result = None

    @property
    def running(self) -> bool:
        return self._job is not None

    @property
    def busy(self) -> bool:
        """Whether the job has run long enough for the busy sign to be shown."""
        return self.running and self._clock() >= self._busy_from

    @property
    def wake_at(self) -> float:
        """When the window must next wake: to collect the result, or to turn the busy sign."""
        if self._job is None:
            return NEVER
        if self._job.done:
            return self._clock()
        return max(self._busy_from, self._clock() + BUSY_FRAME)

    def collect(self) -> None:
        """Keep a finished job's result, and pass it on. A FatalError or a bug is raised here."""
        if self._job is None or not self._job.done:
            return
        job, self._job = self._job, None
        try:
            self.result = job.result()
        except FatalError:
            raise
        except ExplainedError as error:
            self._failed(error)
        else:
            self._then(self.result)
