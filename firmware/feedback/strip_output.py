"""The strip's colours. Nothing on it blinks: the camera would take that for a hand at work."""

import logging

from engine.errors import NeurotableError
from engine.game import Glow, Lamp
from engine.strip_order import wired
from firmware.devices.strip import DARK, Colour, Strip
from firmware.settings import StripSettings
from firmware.table.state import TableState
from firmware.table.updates import Update

log = logging.getLogger(__name__)

# What a player should go to is also far brighter than the rest, so that colour is not the only clue.
COLOURS: dict[Glow, Colour] = {
    Glow.SAFE: (0, 20, 90),
    Glow.BLOCKED: (110, 0, 0),
    Glow.ENDING: (120, 255, 120),
    Glow.WAY_BACK: (255, 190, 60),
}
TRIAL: tuple[Colour, ...] = ((255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255))  # one with each lamp


def strip_colours(state: TableState) -> dict[str, Colour]:
    """By place, for those that are lit."""
    if state.lamp_on_trial:
        return dict.fromkeys(state.places, TRIAL[list(Lamp).index(state.lamp_on_trial)])
    return {place: COLOURS[glow] for place, glow in state.glow.items()}


class StripOutput:
    """The listener that lights the LED under each place."""

    def __init__(self, strip: Strip, settings: StripSettings) -> None:
        self._strip, self._order = strip, settings.order
        self._shown: TableState | None = None
        self._complaint = ""

    def hear(self, update: Update) -> None:
        if (state := update.state) is self._shown:
            return
        self._shown, colours = state, strip_colours(state)
        try:
            places = wired(state.places, self._order) if state.places else []
            self._strip.show([colours.get(place, DARK) for place in places])
        except NeurotableError as error:
            if self._complaint != str(error):
                log.warning("The strip stays dark: %s.", error)
            self._complaint = str(error)
