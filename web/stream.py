"""The table's states and verdicts as server-sent events."""

import secrets
import threading
from collections.abc import Iterator

import msgspec

from engine.events import Json
from firmware.table.handle import TableHandle

MOST_STREAMS = 48
HEARTBEAT = 5.0  # seconds


class Stream:
    """Viewers have no queues. One that falls behind skips to the latest state, after the verdicts that it missed."""

    def __init__(self, handle: TableHandle, heartbeat: float = HEARTBEAT) -> None:
        self.seats = threading.BoundedSemaphore(MOST_STREAMS)
        self._handle, self._heartbeat, self._closed = handle, heartbeat, False
        self._run = secrets.token_hex(4)  # tells this run's ids from those before a restart
        self._encoding = threading.Lock()
        self._encoded: tuple[Json | None, bytes] = (None, b"")

    def events(self, last_id: str | None) -> Iterator[bytes]:
        handle, told, shown = self._handle, self._told(last_id), None
        yield b"retry: 1000\n\n"
        while True:
            with handle.changed:
                if handle.state is shown and not self._closed:
                    handle.changed.wait(self._heartbeat)
                state, verdicts = handle.state, handle.verdicts
            if self._closed:
                return
            if state is shown:
                yield b"event: beat\ndata: {}\n\n"  # not a comment, which a page could not see
                continue
            missed = [self._event("verdict", number, verdict) for number, verdict in verdicts if number > told]
            shown, told = state, verdicts[-1][0] if verdicts else 0
            yield b"".join([*missed, self._state(state, told)])

    def close(self) -> None:
        with self._handle.changed:
            self._closed = True
            self._handle.changed.notify_all()

    def _told(self, last_id: str | None) -> int:
        """The number of the last verdict that a viewer does not need."""
        if not last_id:
            return verdicts[-1][0] if (verdicts := self._handle.verdicts) else 0
        run, _, number = last_id.partition("-")
        return int(number[:12]) if run == self._run and number.isdecimal() else 0

    def _state(self, state: Json, told: int) -> bytes:
        with self._encoding:
            if self._encoded[0] is not state:
                self._encoded = (state, self._event("state", told, state))
            return self._encoded[1]

    def _event(self, name: str, number: int, data: Json) -> bytes:
        return f"event: {name}\nid: {self._run}-{number}\ndata: ".encode() + msgspec.json.encode(data) + b"\n\n"
