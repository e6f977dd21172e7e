"""The queue through which requests reach the table's thread."""

import queue
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from typing import NamedTuple

from firmware.table.requests import Request
from firmware.table.state import Revision


class Sent(NamedTuple):
    """A request that waits for its answer."""

    request: Request
    revision: Revision | None  # that its sender saw
    answer: Future[object]


class Inbox:
    """The requests that the table has yet to take. Any thread may put one in."""

    def __init__(self) -> None:
        self.bell = threading.Event()  # wakes the table's thread
        self._waiting: queue.SimpleQueue[Sent] = queue.SimpleQueue()

    def put(self, sent: Sent) -> None:
        self._waiting.put(sent)
        self.bell.set()

    def take(self) -> Iterator[Sent]:
        """In order, without those whose senders have given up."""
        self.bell.clear()
        while not self._waiting.empty():
            sent = self._waiting.get()
            if sent.answer.set_running_or_notify_cancel():
                yield sent
