"""Plays the table's cues on its loudspeaker and its buzzer."""

from collections.abc import Iterator
from typing import Protocol

from firmware.devices.buzzer import Buzzer
from firmware.devices.pins import on_a_pi
from firmware.devices.speaker import Tune
from firmware.table.cues import Cue
from firmware.table.updates import Update


class Loudspeaker(Protocol):
    """Plays a tune, and then speaks."""

    def say(self, tune: Tune, text: str, language: str) -> None:
        """Returns at once."""


class SoundOutput:
    """The listener that plays each new cue. The buzzer has no words, so it counts a place out."""

    def __init__(self, speaker: Loudspeaker | None, buzzer: Buzzer | None) -> None:
        self._speaker, self._buzzer = speaker, buzzer
        self._on_a_pi = on_a_pi()
        self._played: Cue | None = None

    def hear(self, update: Update) -> None:
        cue, settings = update.state.cue, update.settings.table
        if cue is None or cue is self._played:
            return
        self._played = cue
        speaks = settings.speaker == "on" or (settings.speaker == "auto" and self._on_a_pi)
        if self._speaker is not None and speaks:
            self._speaker.say(cue.tune, cue.text, settings.language)
        if self._buzzer is not None and (beeps := (*cue.tune, *_counted(cue.counts))):
            self._buzzer.play(beeps)


def _counted(counts: tuple[int, ...]) -> Iterator[tuple[float, float]]:
    """So many beeps for each number, each higher than the one before."""
    for n, count in enumerate(counts):
        yield 0, 0.6
        yield from ((392 * (n + 1), 0.12), (0, 0.22)) * count
