"""Looks for damage while the table plays, and seals the matches of release 1 that are left."""

import threading
from contextlib import suppress

from record.database import DamagedRecord
from record.match import RecordError
from record.store import Store

REST = 0.25  # seconds after each match that is sealed, since checking one holds the table's thread up


class BackgroundCheck:
    """A thread that goes through a store once, and sets `damage_seen` if it must be rescued."""

    def __init__(self, store: Store, damage_seen: threading.Event) -> None:
        self._store, self._damage_seen, self._stop = store, damage_seen, threading.Event()
        self.thread = threading.Thread(target=self._run, name="record check", daemon=True)
        self.thread.start()

    def _run(self) -> None:
        with suppress(RecordError):
            try:
                self._store.check_pages()
                self._seal()
            except DamagedRecord:
                self._damage_seen.set()

    def _seal(self) -> None:
        """Damage is raised last, so that the rescue has few matches left to check."""
        damage = None
        for match_id in self._store.unsealed():
            try:
                self._store.seal([match_id])
            except DamagedRecord as error:
                damage = error
            if self._stop.wait(REST):
                return
        if damage:
            raise damage

    def close(self) -> None:
        self._stop.set()
        while self.thread.is_alive():
            self._store.interrupt()
            self.thread.join(0.01)
        self._store.close()
