"""Puts one match's events on the disk, and only then tells of them."""

from collections.abc import Callable
from typing import Any

from engine.events import Event, Json, TurnPlayed, TurnTakenBack
from engine.i18n.messages import Voice
from engine.verdicts import verdict
from firmware.table.game import Game
from firmware.table.recorder import Recorder
from record.match import Entry, Recorded, now


class MatchLog:
    def __init__(self, match: Recorded, game: Game[Any], recorder: Recorder, tell: Callable[[Json], None]) -> None:
        self.match, self.setup = match, match.started.setup
        self._game, self._recorder, self._tell = game, recorder, tell
        self._voice = game.voice
        self._verdict: tuple[int, Json] | None = None
        self._turns: list[tuple[int, Json]] = []
        self._saved = len(match.entries)
        self._show(0)

    @property
    def revision(self) -> str:
        """It changes with every event."""
        return f"{self.match.id}.{len(self.match.entries)}"

    @property
    def verdict(self) -> Json | None:
        return self._verdict and self._marked(*self._verdict)

    @property
    def turns(self) -> list[Json]:
        return [self._marked(n, line) for n, line in self._turns]

    def retell(self, voice: Voice) -> None:
        """The language has changed, or what the pieces are called."""
        self._voice = voice
        self._show(0)

    def add(self, events: list[Event]) -> list[int]:
        """Returns the places in the match of those that are verdicts."""
        first = len(self.match.entries)
        self.match.entries.extend(Entry(now(), event) for event in events)
        self._saved = self._saved if self._recorder.failure else first
        self._recorder.save(self.match)
        lines = self._show(first)
        for n, line in lines:
            self._tell(self._marked(n, line))
        return [n for n, _ in lines]

    def _marked(self, n: int, line: Json) -> Json:
        return line | {"saved": False} if self._recorder.failure and n >= self._saved else line

    def _show(self, first: int) -> list[tuple[int, Json]]:
        lines = []
        for n, entry in enumerate(self.match.entries[first:], first):
            if isinstance(entry.event, TurnPlayed | TurnTakenBack):
                self._turns, self._verdict = self._turns[: entry.event.turn - 1], None
            if line := verdict(entry.event, self.match.started, self._game.engine, self._voice):
                self._verdict = (n, line)
                self._turns += [self._verdict] * isinstance(entry.event, TurnPlayed)
                lines.append(self._verdict)
        return lines
