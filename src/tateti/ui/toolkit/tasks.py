"""A screen's work in the background, and its delivery on the thread that draws."""

import math
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from tateti.background import Job, StopSignal
from tateti.errors import ExplainedError, FatalError

T = TypeVar("T")

NEVER = math.inf
_PATIENCE = 0.25  # work that ends sooner shows no sign, which would only flicker
BUSY_FRAME = 0.1


class Workers(Protocol):
    def start(self, work: Callable[[StopSignal], T]) -> Job[T]: ...


class Task:
    """A place for one job at a time."""

    def __init__(
        self, workers: Workers, clock: Callable[[], float], tell: Callable[[ExplainedError], object]
    ) -> None:
        self._workers = workers
        self._clock = clock
        self._tell = tell
        self._job: Job[Any] | None = None

    def start(
        self,
        work: Callable[[StopSignal], T],
        then: Callable[[T], object],
        failed: Callable[[ExplainedError], object] | None = None,
    ) -> None:
        """Cancels the job before it. Without `failed`, an ExplainedError is a notice."""
        self.cancel()
        self._then, self._failed = then, failed or self._tell
        self._busy_from = self._clock() + _PATIENCE
        self._job = self._workers.start(work)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    @property
    def running(self) -> bool:
        return self._job is not None

    @property
    def busy(self) -> bool:
        """Has it run long enough to be worth a sign?"""
        return self.running and self._clock() >= self._busy_from

    @property
    def wake_at(self) -> float:
        if self._job is None:
            return NEVER
        return self._clock() if self._job.done else max(self._busy_from, self._clock() + BUSY_FRAME)

    def collect(self) -> None:
        if self._job is None or not self._job.done:
            return
        job, self._job = self._job, None
        try:
            result = job.result()
        except FatalError:
            raise
        except ExplainedError as error:
            self._failed(error)
        else:
            self._then(result)
