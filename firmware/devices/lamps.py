"""The four lamps, on GPIO pins."""

from collections.abc import Mapping, Set
from typing import Any, Protocol

from gpiozero import LED

from engine.game import Lamp


class Lamps(Protocol):
    def show(self, lit: Set[Lamp]) -> None: ...


class PinLamps:
    def __init__(self, pins: Mapping[Lamp, int], factory: Any) -> None:
        """`factory` is a gpiozero pin factory."""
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
