"""Shows the table's state on its four lamps."""

from engine.game import Lamp
from firmware.devices.lamps import Lamps
from firmware.table.updates import Update

BLINK = 0.4  # seconds on, and as many off


class LampOutput:
    """The listener that lights the lamps. BLOCKED blinks while a foul waits to be mended."""

    def __init__(self, lamps: Lamps) -> None:
        self._lamps = lamps

    def hear(self, update: Update) -> None:
        state, lit = update.state, update.state.lamps
        if state.foul and state.lamp_on_trial is None and update.t // BLINK % 2:
            lit -= {Lamp.BLOCKED}
        self._lamps.show(lit)
