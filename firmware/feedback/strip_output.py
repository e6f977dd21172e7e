"""The strip's colours. Nothing on it blinks: the camera would take that for a hand at work."""

import logging
from collections.abc import Mapping

from engine.errors import NeurotableError
from engine.strip_order import wired
from firmware.devices.strip import DARK, Colour, Strip
from firmware.settings import StripSettings

log = logging.getLogger(__name__)

# What a player should go to is also far brighter than the rest, so that colour is not the only clue.
COLOURS: dict[str, Colour] = {
    "safe": (0, 20, 90),
    "blocked": (110, 0, 0),
    "ending": (120, 255, 120),
    "way_back": (255, 190, 60),
}
TRIAL: tuple[Colour, ...] = ((255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255))


class Glow:
    def __init__(self, strip: Strip, settings: StripSettings) -> None:
        self._strip, self._order = strip, settings.order
        self._complaint = ""

    def show(
        self, places: Mapping[str, tuple[int, int]], meanings: Mapping[str, str], trial: int | None
    ) -> dict[str, str]:
        """Returns each lit place's colour, for the panel. A strip that fails never stops the match."""
        colours = {place: COLOURS[meaning] for place, meaning in meanings.items()}
        if trial is not None:
            colours = dict.fromkeys(places, TRIAL[trial])
        try:
            self._strip.show([colours.get(place, DARK) for place in wired(places, self._order)] if places else [])
        except NeurotableError as error:
            if self._complaint != str(error):
                log.warning("The strip stays dark: %s.", error)
            self._complaint = str(error)
            return {}
        return {place: f"#{bytes(colour).hex()}" for place, colour in colours.items()}
