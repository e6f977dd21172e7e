"""Decides what the table says aloud, and when."""

import math
from collections.abc import Sequence

from engine.verdicts import FoulVerdict, Verdict
from firmware.table.cues import Chime, Cue
from firmware.table.state import TableState
from firmware.table.updates import Committed

SETTLED = 1.2  # seconds that a prompt must stand before it is spoken, or the table would talk over every move
BLIND = 3.0  # seconds of a doubt; a hand that thinks over the board is no news
RESTLESS = 3.0  # seconds more, at most, while hands move: at some tables they never rest
AFTER_A_VERDICT = 4.0  # seconds in which no mere prompt cuts it short
AGAIN = 20.0  # seconds before the same words answer another try

News = tuple[Chime, str]


class Announcer:
    """Makes the cues. News is told at once, and a prompt only when the table has been calm for a moment."""

    def __init__(self) -> None:
        self.cue: Cue | None = None
        self._before: TableState | None = None
        self._said: str | None = None
        self._changed_at = self._moved_at = self._said_at = self._news_at = -math.inf
        self._tried = False  # the players have moved something, and nothing has come of it

    def tell(self, chime: Chime | None, text: str, counts: tuple[int, ...] = ()) -> None:
        self.cue = Cue(self.cue.number + 1 if self.cue else 1, chime, text, counts)

    def follow(self, state: TableState, events: Sequence[Committed], t: float, *, moving: bool) -> None:
        """For every step of the table, with that step's events. `moving` is whether hands are at work."""
        before = self._before or state
        self._note_changes(before, state, t)
        self._before = state
        if moving:
            self._moved_at = t
        if news := _news_of_verdict(state, events) or _other_news(before, state):
            self.tell(*news, state.counts)
            self._said, self._said_at, self._news_at = state.says, t, t
        elif self._is_calm(state, t) and self._is_worth_saying(prompt := _prompt(state), t):
            self.tell(Chime.WAIT if state.doubt or self._tried else None, prompt)
            self._said, self._said_at, self._tried = prompt, t, False

    def _note_changes(self, before: TableState, state: TableState, t: float) -> None:
        moved = before.pieces_view != state.pieces_view
        if moved or self._before is None or _prompt(before) != _prompt(state):
            self._changed_at = t
        if moved and before.pieces_view is not None and not state.turn and not (state.match and state.match.verdict):
            self._tried = True

    def _is_calm(self, state: TableState, t: float) -> bool:
        calm_since = min(max(self._changed_at, self._moved_at), self._changed_at + RESTLESS)
        return t - calm_since >= (BLIND if state.doubt else SETTLED) and t - self._news_at >= AFTER_A_VERDICT

    def _is_worth_saying(self, prompt: str, t: float) -> bool:
        return prompt != self._said or (self._tried and t - self._said_at >= AGAIN)


def _prompt(state: TableState) -> str:
    return state.doubt or state.says


def _news_of_verdict(state: TableState, events: Sequence[Committed]) -> News | None:
    """Of a step's verdicts, only the last is spoken, and only if it still stands."""
    match = state.match
    if match and match.verdict and any(committed.verdict and committed.match == match.id for committed in events):
        return _spoken(match.verdict, state)
    return None


def _spoken(verdict: Verdict, state: TableState) -> News:
    if isinstance(verdict, FoulVerdict):
        return Chime.FOUL, verdict.text
    return (Chime.OK if state.turn else Chime.WIN), f"{verdict.text} {state.says}"


def _other_news(before: TableState, state: TableState) -> News | None:
    if before.foul and not state.foul and before.revision.match == state.revision.match:
        return Chime.OK, state.says
    if state.hint and state.hint != before.hint:
        return Chime.HINT, state.hint
    if state.warning and state.warning != before.warning:
        return Chime.FOUL, state.warning
    return None
