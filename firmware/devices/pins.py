"""The Pi's GPIO pins, or gpiozero's mock pins on any other computer."""

import contextlib
import tempfile
from pathlib import Path
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from engine.errors import NeurotableError

MODEL_FILE = Path("/proc/device-tree/model")
CHIPS = Path("/dev")
HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # of a Pi 5, a Pi 4, and the others
CHIP_SELECTS = {8: "spidev0.0", 7: "spidev0.1"}  # by GPIO number


class DeviceError(NeurotableError):
    pass


def model() -> str:
    return MODEL_FILE.read_text(errors="replace") if MODEL_FILE.exists() else ""


def on_a_pi() -> bool:
    return "Raspberry Pi" in model()


def held_by_spi(pin: int) -> bool:
    """The kernel keeps its chip selects for as long as SPI is on, with or without a strip."""
    return pin in CHIP_SELECTS and on_a_pi() and (CHIPS / CHIP_SELECTS[pin]).exists()


def mock_pins() -> Any:
    return MockFactory(pin_class=MockPWMPin)


def open_pins() -> Any:
    """A gpiozero pin factory. Its own choice would fall back through other libraries, to a misleading error."""
    if not on_a_pi():
        return mock_pins()
    try:
        # lgpio makes a pipe in the working directory when it is imported.
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=_header_chip(lgpio))
    except DeviceError:
        raise
    except Exception as error:  # lgpio has an error class of its own
        raise DeviceError(f"the GPIO pins cannot be used ({error})") from error


def _header_chip(lgpio: Any) -> int:
    """By its label, since kernels have numbered the chips differently."""
    for path in sorted(CHIPS.glob("gpiochip*")):
        with contextlib.suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number := int(path.name.removeprefix("gpiochip")))
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label in HEADER_CHIPS:
                return number
    raise DeviceError("no GPIO chip of the Pi's header can be opened")
