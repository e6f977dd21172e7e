"""The four lamps, on GPIO pins."""

import logging
import warnings
from collections.abc import Mapping, Set
from pathlib import Path
from typing import Any, Protocol

from gpiozero import LED, GPIOZeroError
from gpiozero.pins.mock import MockFactory

from engine.game import Lamp

log = logging.getLogger(__name__)

MODEL_FILE = Path("/proc/device-tree/model")


class Lamps(Protocol):
    def show(self, lit: Set[Lamp]) -> None: ...


class NoLamps:
    """For a film, which nobody watches."""

    def show(self, lit: Set[Lamp]) -> None:
        pass


class PinLamps:
    def __init__(self, pins: Mapping[Lamp, int], factory: Any) -> None:
        """`factory` is a gpiozero pin factory, or None for the one that gpiozero picks on a Pi."""
        self._leds: dict[Lamp, Any] = {}
        try:
            for lamp, pin in pins.items():
                self._leds[lamp] = LED(pin, pin_factory=factory)
        except BaseException:
            self.close()
            raise

    def show(self, lit: Set[Lamp]) -> None:
        for lamp, led in self._leds.items():
            if led.is_lit != (lamp in lit):
                led.toggle()

    def close(self) -> None:
        for led in self._leds.values():
            led.off()
            led.close()


def on_a_pi() -> bool:
    return MODEL_FILE.exists() and b"Raspberry Pi" in MODEL_FILE.read_bytes()


def open_lamps(pins: Mapping[Lamp, int]) -> PinLamps:
    """Real pins on a Pi, and mock ones elsewhere. A match is never refused for its lamps."""
    if on_a_pi():
        try:
            with warnings.catch_warnings(action="ignore"):  # one for each pin library that is absent
                return PinLamps(pins, None)
        except Exception as error:  # each pin library has errors of its own
            cause = error if isinstance(error, GPIOZeroError | OSError) else repr(error)
            log.warning("The lamps stay dark, because their pins cannot be used: %s", cause)
    return PinLamps(pins, MockFactory())
