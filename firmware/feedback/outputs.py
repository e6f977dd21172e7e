"""All that the players see and hear at the table itself."""

from collections.abc import Mapping
from typing import Protocol

from engine.events import Json
from engine.game import Lamp
from firmware.devices.buzzer import Buzzer
from firmware.devices.lamps import Lamps
from firmware.devices.pins import on_a_pi
from firmware.devices.speaker import Tune
from firmware.feedback.strip_output import Glow
from firmware.settings import Settings
from firmware.table.cues import TUNES, Cue, counted

BLINK = 0.4  # seconds on, and as many off
LAMP_TRIAL = 1.0  # seconds for each lamp


class Sounder(Protocol):
    def say(self, tune: Tune, text: str, language: str) -> None:
        """Returns at once."""


class Feedback:
    def __init__(
        self,
        lamps: Lamps,
        speaker: Sounder | None = None,
        buzzer: Buzzer | None = None,
        glow: Glow | None = None,
        faults: dict[str, str] | None = None,
    ) -> None:
        self.faults = faults or {}  # of the devices that could not be opened
        self._lamps, self._speaker, self._buzzer, self._glow = lamps, speaker, buzzer, glow
        self._on_a_pi = on_a_pi()
        self._trial_began: float | None = None
        self._trial: int | None = None  # the lamp that is being tried
        self._cue: Cue | None = None

    def try_lamps(self, t: float) -> None:
        self._trial_began = t

    def light(self, lit: frozenset[Lamp], t: float, *, foul: bool) -> frozenset[Lamp]:
        """Returns the lamps that count as lit, blinking or not."""
        self._trial = None
        if self._trial_began is not None and (n := int((t - self._trial_began) / LAMP_TRIAL)) < len(Lamp):
            self._trial, lit, foul = n, frozenset([list(Lamp)[n]]), False
        self._lamps.show(lit - {Lamp.BLOCKED} if foul and t // BLINK % 2 else lit)
        return lit

    def glow(self, places: Mapping[str, tuple[int, int]], match: Json | None) -> dict[str, str] | None:
        """Returns what the strip shows, if there is one."""
        return self._glow.show(places, (match or {}).get("glow", {}), self._trial) if self._glow else None

    def sound(self, cue: Cue | None, settings: Settings) -> None:
        if cue is None or cue is self._cue:
            return
        self._cue, speaker, tune = cue, settings.table.speaker, TUNES[cue.chime] if cue.chime else ()
        if self._speaker is not None and (speaker == "on" or (speaker == "auto" and self._on_a_pi)):
            self._speaker.say(tune, cue.text, settings.table.language)
        if self._buzzer and (beeps := (*tune, *counted(cue.counts))):
            self._buzzer.play(beeps)
