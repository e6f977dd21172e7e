"""An APA102 or WS2812 strip on the SPI bus."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from firmware.devices.pins import DeviceError

Colour = tuple[int, int, int]  # red, green, blue

DARK: Colour = (0, 0, 0)
CHANNEL_MA, IDLE_MA = 20, 1  # what an LED draws for each colour at full, and when dark
TRANSFER_LIMIT = Path("/sys/module/spidev/parameters/bufsiz")
LARGEST_TRANSFER = 8192  # bytes; the installer raises the kernel's limit from 4096 to this
# A Pi rounds this down to an even share of its clock. From 3.2 MHz, a 1 would then be high for too long.
HERTZ = {"apa102": 2_000_000, "ws2812": 3_300_000}
USUAL_ORDER = {"apa102": "bgr", "ws2812": "grb"}
LATCH = bytes(124)  # 300 microseconds of low, which the newer WS2812B needs

# Four SPI bits make one of the WS2812's: 1000 is a 0, and 1110 a 1. So each byte ends low, and the pause that a Pi 4
# may leave after it cuts no pulse in two.
_WS2812 = [int("".join("1110" if bit == "1" else "1000" for bit in f"{n:08b}"), 2).to_bytes(4) for n in range(256)]


class Bus(Protocol):
    """As spidev has it."""

    def writebytes2(self, data: bytes, /) -> None: ...

    def close(self) -> None: ...


class NoBus:
    """Where there is no Pi, the strip shows only in the panel."""

    def writebytes2(self, data: bytes, /) -> None:
        pass

    def close(self) -> None:
        pass


def open_bus(kind: str) -> Bus:
    try:
        import spidev

        bus = spidev.SpiDev()
        bus.open(0, 0)
        bus.mode, bus.max_speed_hz = 0, HERTZ[kind]
    except (ImportError, OSError) as error:
        raise DeviceError(f"the SPI bus cannot be used ({getattr(error, 'strerror', None) or error})") from error
    opened: Bus = bus
    return opened


def transfer_limit() -> int:
    """The most bytes that go out without a gap, which a WS2812 would take for the end of the frame."""
    if not TRANSFER_LIMIT.exists():  # there is no bus to set a limit
        return LARGEST_TRANSFER
    return min(int(TRANSFER_LIMIT.read_text()), LARGEST_TRANSFER)


def most_leds(kind: str) -> int:
    """As many as one transfer reaches."""
    room = transfer_limit() - len(frame(kind, [], "rgb"))
    if kind == "ws2812":
        return room // 12
    return (room - 1) * 16 // 65  # four bytes and a sixteenth each


def frame(kind: str, colours: Sequence[Colour], order: str) -> bytes:
    leds = [[colour["rgb".index(channel)] for channel in order] for colour in colours]
    if kind == "ws2812":  # a low byte first, as the line may idle high
        return b"\0" + b"".join(_WS2812[value] for led in leds for value in led) + LATCH
    # Four more bytes for SK9822 clones, and half a clock for each LED, which delays the data by that much.
    return bytes(4) + b"".join(bytes([0xFF, *led]) for led in leds) + bytes(4 + math.ceil(len(leds) / 16))


class Strip:
    """A row of LEDs, of which each gets a colour."""

    def __init__(self, kind: str, bus: Bus, *, order: str = "", brightness: float, milliamps: int) -> None:
        self._kind, self._bus, self._order = kind, bus, order or USUAL_ORDER[kind]
        self._brightness, self._milliamps = brightness, milliamps
        self._most = most_leds(kind)
        self._shown: Sequence[Colour] = ()
        self.darken()

    def show(self, colours: Sequence[Colour]) -> None:
        """In wiring order. All are dimmed together to stay within the cap. Raises DeviceError."""
        colours = [*colours, *[DARK] * (len(self._shown) - len(colours))]
        if colours == self._shown:
            return
        wanted = sum(map(sum, colours)) / 255 * CHANNEL_MA
        scale = min(self._brightness, max(0, self._milliamps - IDLE_MA * len(colours)) / (wanted or 1))
        self._send([(int(red * scale), int(green * scale), int(blue * scale)) for red, green, blue in colours])
        self._shown = colours

    def darken(self) -> None:
        """As many LEDs as one transfer reaches, whatever was lit and by whom."""
        self._send([DARK] * self._most)
        self._shown = ()

    def _send(self, colours: Sequence[Colour]) -> None:
        if len(colours) > self._most:
            raise DeviceError(f"{len(colours)} LEDs are too many for one {self._kind} strip, which takes {self._most}")
        try:
            self._bus.writebytes2(frame(self._kind, colours, self._order))
        except OSError as error:
            raise DeviceError(f"the strip cannot be written to ({error.strerror})") from error

    def close(self) -> None:
        try:
            self.darken()
        finally:
            self._bus.close()
