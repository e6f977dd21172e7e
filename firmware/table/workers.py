"""Where work is done that the table's own thread must not wait for."""

import contextvars
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Protocol, TypeVar

T = TypeVar("T")


class Worker(Protocol):
    """Does jobs one after another, in the order given."""

    def submit(self, job: Callable[[], T]) -> Future[T]: ...

    def close(self, patience: float) -> None:
        """Waits for the jobs that are left, for at most so many seconds."""


NewWorker = Callable[[str], Worker]  # from a name for its thread


class OwnThread:
    """A worker with a thread of its own. Unlike a ThreadPoolExecutor's, one that hangs lets the program end."""

    def __init__(self, name: str) -> None:
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """The job speaks the language of the thread that gives it."""
        done: Future[T] = Future()
        self._jobs.put(partial(contextvars.copy_context().run, _do, job, done))
        return done

    def close(self, patience: float) -> None:
        self._jobs.put(None)
        self._thread.join(patience)

    def _work(self) -> None:
        while job := self._jobs.get():
            job()
            del job  # its result may be a frame, which would stay in memory until the next job


class AtOnce:
    """A worker that does each job as it is given, for a table that need not keep up with anyone, as with a film."""

    def __init__(self, name: str) -> None:
        """It has no thread to name."""

    def submit(self, job: Callable[[], T]) -> Future[T]:
        done: Future[T] = Future()
        _do(job, done)
        return done

    def close(self, patience: float) -> None:
        """No job is ever left."""


def _do(job: Callable[[], T], done: Future[T]) -> None:
    try:
        result = job()
    except Exception as error:
        done.set_exception(error)
    else:
        done.set_result(result)
