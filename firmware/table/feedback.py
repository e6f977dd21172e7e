"""All that the players see and hear at the table itself."""

from typing import Protocol

from engine.game import Lamp
from firmware.devices.lamps import Lamps, on_a_pi
from firmware.devices.speaker import Tune
from firmware.table.cues import TUNES, Cue
from firmware.table.settings import Settings

BLINK = 0.4  # seconds on, and as many off
LAMP_TRIAL = 1.0  # seconds for each lamp


class Sounder(Protocol):
    def say(self, tune: Tune, text: str, language: str) -> None:
        """Returns at once."""


class Feedback:
    def __init__(self, lamps: Lamps, speaker: Sounder | None = None) -> None:
        self._lamps, self._speaker, self._on_a_pi = lamps, speaker, on_a_pi()
        self._trial_began: float | None = None
        self._cue: Cue | None = None

    def try_lamps(self, t: float) -> None:
        self._trial_began = t

    def light(self, lit: frozenset[Lamp], t: float, *, foul: bool) -> frozenset[Lamp]:
        """Returns the lamps that count as lit, blinking or not."""
        if self._trial_began is not None and (n := int((t - self._trial_began) / LAMP_TRIAL)) < len(Lamp):
            lit, foul = frozenset([list(Lamp)[n]]), False
        self._lamps.show(lit - {Lamp.BLOCKED} if foul and t // BLINK % 2 else lit)
        return lit

    def sound(self, cue: Cue | None, settings: Settings) -> None:
        if cue is None or cue is self._cue:
            return
        self._cue, speaker = cue, settings.table.speaker
        if self._speaker is not None and (speaker == "on" or (speaker == "auto" and self._on_a_pi)):
            self._speaker.say(TUNES[cue.chime] if cue.chime else (), cue.text, settings.table.language)
