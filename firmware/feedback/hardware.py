"""Opens the devices that the settings name. A match is never refused for one that fails."""

import logging
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import Protocol, TypeVar

from engine.errors import NeurotableError
from firmware.devices.buttons import Buttons
from firmware.devices.buzzer import Buzzer
from firmware.devices.camera import Clock
from firmware.devices.lamps import PinLamps
from firmware.devices.pins import held_by_spi, on_a_pi, open_pins
from firmware.devices.speaker import Speaker
from firmware.devices.strip import NoBus, Strip, open_bus
from firmware.devices.systemd import power_off
from firmware.feedback.controls import Controls
from firmware.feedback.lamp_output import LampOutput
from firmware.feedback.sound_output import SoundOutput
from firmware.feedback.strip_output import StripOutput
from firmware.settings import Settings, StripSettings
from firmware.table.handle import TableHandle
from firmware.table.state import Devices

log = logging.getLogger(__name__)


class _Closes(Protocol):
    def close(self) -> None: ...


Device = TypeVar("Device", bound=_Closes)


class Hardware:
    """The lamps, buzzer, buttons and strip of one table, as far as they could be opened."""

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self.faults: dict[str, str] = {}  # by device
        self._settings, self._opened = settings, ExitStack()
        self.lamps: PinLamps | None = None
        self.buzzer: Buzzer | None = None
        self.buttons: Buttons | None = None
        self.strip: Strip | None = None
        if pins := self._open("pins", open_pins):
            lamps = {lamp: pin for lamp, pin in settings.lamps.pins.items() if self._take(f"{lamp} lamp", pin)}
            self.lamps = self._open("lamps", lambda: PinLamps(lamps, pins))
            if buzzer := self._take("buzzer", settings.lamps.buzzer):
                self.buzzer = self._open("buzzer", lambda: Buzzer(buzzer, pins, clock))
            play, fix = self._take("PLAY button", settings.buttons.play), self._take("FIX button", settings.buttons.fix)
            self.buttons = self._open("buttons", lambda: Buttons(play, fix, pins, clock))
        if settings.strip.kind != "none":
            self.strip = self._open("strip", lambda: _strip(settings.strip))

    def _take(self, name: str, pin: int) -> int | None:
        """The pin, or None after noting that this device must do without."""
        if held_by_spi(pin):
            self.faults[name] = f"GPIO {pin} is taken while SPI is on, so choose another in settings.toml"
            return None
        return pin

    def _open(self, name: str, open_: Callable[[], Device]) -> Device | None:
        try:
            device = open_()
        except Exception as error:  # each library has errors of its own
            self.faults[name] = str(error)
            return None
        self._opened.callback(_close, device)
        return device

    @property
    def devices(self) -> Devices:
        return Devices(self.faults, has_strip=self.strip is not None)

    def connect(self, table: TableHandle) -> None:
        """Each device that could be opened listens to the table from now on."""
        for name, fault in self.faults.items():
            log.warning("The table goes on without its %s: %s. Run `neurotable doctor`.", name, fault)
        speaker = self._opened.enter_context(closing(Speaker()))
        table.subscribe("sound", SoundOutput(speaker, self.buzzer).hear)
        if self.lamps:
            table.subscribe("lamps", LampOutput(self.lamps).hear)
        if self.strip:
            table.subscribe("strip", StripOutput(self.strip, self._settings.strip).hear)
        if self.buttons:
            table.subscribe("buttons", Controls(self.buttons, table, power_off).hear)

    def close(self) -> None:
        """Everything goes dark."""
        self._opened.close()


def _strip(settings: StripSettings) -> Strip:
    bus = open_bus(settings.kind) if on_a_pi() else NoBus()
    return Strip(
        settings.kind, bus, order=settings.colours, brightness=settings.brightness, milliamps=settings.milliamps
    )


def _close(device: _Closes) -> None:
    with suppress(NeurotableError):
        device.close()
