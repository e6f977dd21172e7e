"""Tells whether events that have no checksum are sound. All that can vouch for them is that they make sense."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from engine import verdicts
from engine.errors import RulesError
from engine.game import GameEngine
from engine.i18n.messages import Voice
from record.match import ID, LONGEST_PLAY, Recorded

Games = Mapping[str, GameEngine[Any]]


def is_sound(match: Recorded, games: Games) -> bool:
    """Whether it passes an import's checks, and can be told, written, replayed and resumed."""
    try:
        _check_labels(match)
        _rebuild(match, games[match.started.game])
    except Exception:  # a game's code takes its events for true, so a false one can raise anything
        return False
    return True


def sound_part(match: Recorded, games: Games) -> Recorded:
    """The match up to its first event that is not sound. That may leave none."""
    if is_sound(match, games):
        return match

    def ends_unsound(n: int) -> bool:
        return not is_sound(Recorded(match.id, match.entries[: n + 1]), games)

    return Recorded(match.id, match.entries[: bisect_left(range(len(match.entries)), True, key=ends_unsound)])


def _check_labels(match: Recorded) -> None:
    if not re.fullmatch(f"{ID}(-[0-9]+)*", match.id):  # a match that is kept twice has a number added
        raise ValueError(match.id)
    for entry in match.entries:
        datetime.fromisoformat(entry.at).astimezone()
        if abs(entry.event.t) > 2 * LONGEST_PLAY:  # the longest that is imported may have been played on
            raise ValueError(entry.event.t)


def _rebuild(match: Recorded, engine: GameEngine[Any]) -> None:
    started, events, voice = match.started, match.events, Voice(engine.phrases, verdicts.PHRASES)
    engine.archive.check(events)
    engine.archive.write(events)
    list(engine.archive.scenes(events, voice))
    for event in events:
        verdicts.verdict_line(event, started, engine, voice)
    with suppress(RulesError):  # it may have been played on another board than this engine's
        voice.say(engine.referee(started, events[1:]).status.says)
