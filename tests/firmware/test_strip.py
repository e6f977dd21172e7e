import math
import re

import pytest

from engine.commands import AskHint
from engine.errors import NeurotableError
from engine.strip_order import wired
from firmware.devices.strip import HERTZ, Strip, frame
from firmware.feedback.strip_output import StripOutput
from firmware.settings import StripSettings
from firmware.table.state import Devices
from tests.support import ToldSight

PLACES = {"a1": (0, 0), "b1": (1, 0), "a2": (0, 1), "b2": (1, 1)}


class Bus(list):
    writebytes2, closed = list.append, False

    def close(self):
        self.closed = True

    def leds(self, count):
        return [tuple(reversed(self[-1][5 + 4 * n : 8 + 4 * n])) for n in range(count)]


def test_apa102_bytes_are_as_the_data_sheet_has_them():
    assert frame("apa102", [(1, 2, 3), (4, 5, 6)], "bgr").hex(" ", -4) == "00000000 ff030201 ff060504 00000000 00"
    assert len(frame("apa102", [(0, 0, 0)] * 81, "bgr")) == 338


@pytest.mark.parametrize("pause", ["", "0"], ids=["bytes back to back", "a clock between bytes"])
@pytest.mark.parametrize("clock", [200e6, 250e6, 400e6, 500e6])
def test_ws2812_pulses_are_within_the_data_sheet_s_times(clock, pause):
    """rpi_ws281x#499"""
    tick = 1e6 / clock * 2 * math.ceil(clock / HERTZ["ws2812"] / 2)  # a Pi's divider is even, and rounded up
    line = pause.join(f"{byte:08b}" for byte in frame("ws2812", [(0x12, 0xF0, 0x81)], "grb"))
    highs = [len(pulse) * tick for pulse in re.findall("1+", line)]
    assert all(abs(high - 0.4) <= 0.15 or abs(high - 0.8) <= 0.15 for high in highs)
    assert "".join("01"[high > 0.6] for high in highs) == f"{0xF01281:024b}"
    assert abs(4 * tick - 1.25) < 0.05 and len(line.rpartition("1")[2]) * tick >= 300


def test_the_current_is_capped_and_all_goes_dark_on_exit():
    strip = Strip("apa102", bus := Bus(), brightness=1, milliamps=500)
    strip.show([(255, 255, 255)] * 81)
    assert 450 < 81 + sum(map(sum, bus.leds(81))) / 255 * 20 <= 500
    strip.close()
    assert (set(bus.leds(676)), bus.closed) == ({(0, 0, 0)}, True)


@pytest.mark.parametrize(
    ("kind", "limit", "most"), [("ws2812", 4096, 330), ("ws2812", 8192, 672), ("apa102", 4096, 1006)]
)
def test_a_frame_is_one_transfer_or_is_refused(tmp_path, monkeypatch, kind, limit, most):
    monkeypatch.setattr("firmware.devices.strip.TRANSFER_LIMIT", bufsiz := tmp_path / "bufsiz")
    bufsiz.write_text(f"{limit}\n")
    strip = Strip(kind, bus := Bus(), brightness=1, milliamps=500)
    strip.show([(1, 1, 1)] * most)
    with pytest.raises(NeurotableError, match=f"too many .* takes {most}"):
        strip.show([(1, 1, 1)] * (most + 1))
    assert max(map(len, bus)) <= limit


@pytest.mark.parametrize(
    ("order", "passes"),
    [
        ("rows", "a1 b1 b2 a2"),
        ("rows-straight", "a1 b1 a2 b2"),
        ("columns", "a1 a2 b2 b1"),
        (["B2", "-", "a1"], "b2 - a1"),
    ],
)
def test_wiring_orders(order, passes):
    assert wired(PLACES, order) == passes.split()


def test_the_strip_shows_safe_blocked_hints_and_the_way_back(recorder):
    order = ("b2", "a6", "-", "d9", "d2", "e4")
    output = StripOutput(Strip("apa102", bus := Bus(), brightness=1, milliamps=500), StripSettings("apa102", order))
    told = ToldSight(recorder, devices=Devices(has_strip=True)).listen(output.hear)
    told.begin().roll(1).lay("Bo", "FWD")
    assert bus.leds(6) == [(0, 20, 90), (110, 0, 0), (0, 0, 0), (110, 0, 0), (0, 0, 0), (0, 0, 0)]
    told.ask(AskHint())
    assert bus.leds(6)[4] == (120, 255, 120)
    told.put("Bo", "g4").take()
    assert (bus.leds(6)[4], told.state["strip"]["d2"]) == ((255, 190, 60), "#ffbe3c")
