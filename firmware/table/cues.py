"""Decides what the table says aloud, for players who cannot read or are looking at the board."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from engine.events import Json

SETTLED = 1.2  # seconds that a prompt must stand before it is spoken, or the table would talk over every move
BLIND = 3.0  # seconds of a doubt; a hand that thinks over the board is no news
RESTLESS = 3.0  # seconds more, at most, while hands move: at some tables they never rest
AFTER_A_VERDICT = 4.0  # seconds in which no mere prompt cuts it short
AGAIN = 20.0  # seconds before the same words answer another try


class Chime(StrEnum):
    OK = "ok"
    FOUL = "foul"
    WAIT = "wait"
    WIN = "win"
    HINT = "hint"


# Notes, in hertz and seconds. The panel, the speaker and the buzzer all play these.
TUNES = {
    Chime.OK: ((659, 0.1), (880, 0.18)),
    Chime.FOUL: ((330, 0.18), (262, 0.3)),
    Chime.HINT: ((784, 0.08), (988, 0.08)),
    Chime.WAIT: ((440, 0.12),),
    Chime.WIN: ((523, 0.12), (659, 0.12), (784, 0.12), (1047, 0.4)),
}


@dataclass(frozen=True)
class Cue:
    number: int
    chime: Chime | None
    text: str
    counts: tuple[int, ...] = ()  # a place, for the buzzer to count out

    @property
    def view(self) -> Json:
        return {
            "number": self.number,
            "chime": self.chime,
            "tune": TUNES[self.chime] if self.chime else (),
            "text": self.text,
        }


def counted(counts: tuple[int, ...]) -> Iterator[tuple[float, float]]:
    """So many beeps for each number, each higher than the one before."""
    for n, count in enumerate(counts):
        yield 0, 0.6
        yield from ((392 * (n + 1), 0.12), (0, 0.22)) * count


class Announcer:
    def __init__(self) -> None:
        self.cue: Cue | None = None
        self._last: Json = {}
        self._said: str | None = None
        self._since = self._moved_at = self._said_at = self._verdict_at = -math.inf
        self._tried = False  # the players have moved something, and nothing has come of it

    def tell(self, chime: Chime | None, text: str, counts: tuple[int, ...] = ()) -> None:
        self.cue = Cue(self.cue.number + 1 if self.cue else 1, chime, text, counts)

    def follow(self, state: Json, t: float, *, moving: bool) -> None:
        """For every step of the table. `moving` is whether hands are at work."""
        last, self._last = self._last or state, state
        prompt = state["doubt"] or state["says"]
        changed = prompt != (last["doubt"] or last["says"]) or last["table"] != state["table"]
        if changed or self._since == -math.inf:
            self._since = t
        if moving:
            self._moved_at = t
        self._tried |= last["table"] not in (None, state["table"]) and not state["turn"] and not state["verdict"]
        if news := _news(last, state):
            self.tell(*news, tuple((state["match"] or {}).get("counts", ())))
            self._said, self._said_at, self._verdict_at = state["says"], t, t
            return
        calm_since = min(max(self._since, self._moved_at), self._since + RESTLESS)
        due = t - calm_since >= (BLIND if state["doubt"] else SETTLED) and t - self._verdict_at >= AFTER_A_VERDICT
        if due and (prompt != self._said or (self._tried and t - self._said_at >= AGAIN)):
            self.tell(Chime.WAIT if state["doubt"] or self._tried else None, prompt)
            self._said, self._said_at, self._tried = prompt, t, False


def _news(last: Json, state: Json) -> tuple[Chime | None, str] | None:
    verdict, same_match = state["verdict"], last["revision"].split(".")[0] == state["revision"].split(".")[0]
    if same_match and last["revision"] != state["revision"] and verdict and verdict != last["verdict"]:
        if not verdict["legal"]:
            return Chime.FOUL, verdict["why"]
        text = " ".join([verdict["told"], *verdict["notices"], state["says"]])
        return (Chime.OK if state["turn"] else Chime.WIN), text
    if same_match and last["foul"] and not state["foul"]:
        return Chime.OK, state["says"]
    for key, chime in (("hint", Chime.HINT), ("warning", Chime.FOUL)):
        if state[key] and state[key] != last[key]:
            return chime, state[key]
    return None
