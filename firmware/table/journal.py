"""Puts one match's events on the disk, and only then tells of them."""

from collections.abc import Callable
from typing import Any

from engine.events import Event, Json, MatchStarted, TurnPlayed, TurnTakenBack, verdict
from firmware.table.game import Game
from record.store import RecordError, Store, new_match_id


class Journal:
    def __init__(
        self, started: MatchStarted, game: Game[Any], store: Store, tell: Callable[[Json], None], *, must_save: bool
    ) -> None:
        self.id, self.setup, self.opened = new_match_id(), started.setup, False
        self.verdict: Json | None = None
        self.turns: list[Json] = []
        self.failure: RecordError | None = None
        self._game, self._store, self._tell, self._must_save = game, store, tell, must_save
        # Kept back until the pieces are set up, so that a false start leaves no empty match behind.
        self._unsaved: list[Event] = [started]

    def add(self, events: list[Event]) -> None:
        """Saves the events, with any that could not be saved before."""
        self.opened = True
        self._unsaved += events
        if self._unsaved:
            try:
                self._store.append(self.id, self._unsaved)
                self._unsaved, self.failure = [], None
            except RecordError as error:
                if self._must_save:
                    raise
                self.failure = error
        for event in events:
            self._show(event)

    def _show(self, event: Event) -> None:
        if isinstance(event, TurnPlayed | TurnTakenBack):
            self.turns, self.verdict = self.turns[: event.turn - 1], None
        if line := verdict(event, self._game.rules.tell, self._game.voice):
            self.verdict = line | ({"saved": False} if self.failure else {})
            if isinstance(event, TurnPlayed):
                self.turns.append(self.verdict)
            self._tell(self.verdict)
