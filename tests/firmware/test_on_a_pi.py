"""As far as a Pi can be stood in for: its model file, sensors and device nodes, and lgpio."""

import json
import os
import sys
from contextlib import closing
from functools import cache
from importlib.machinery import ModuleSpec
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import pytest

from engine.mindz.rules.boardfile import classic
from firmware.devices import pins
from firmware.feedback.hardware import Hardware
from firmware.settings import PanelSettings, Settings, StripSettings, load_settings
from firmware.setup import checks
from kit.mindz.plan import Plan
from neurotable.cli import main
from neurotable.games.mindz import mindz
from neurotable.sim.mindz.render import Renderer
from neurotable.sim.mindz.table import SimTable
from neurotable.sim.render import Room
from neurotable.wiring import live_table
from tests.support import FakeClock, lit


@pytest.fixture
def pi(tmp_path, monkeypatch):
    (tmp_path / "model").write_text("Raspberry Pi 5 Model B Rev 1.0\0")
    for module, name, path in ((pins, "MODEL_FILE", "model"), (pins, "CHIPS", "."), (checks, "DEVICES", ".")):
        monkeypatch.setattr(module, name, tmp_path / path)
    monkeypatch.setattr(checks, "SENSORS", tmp_path)
    return tmp_path


@pytest.fixture
def doctor(data, capfd):
    def run(*more):
        with pytest.raises(SystemExit) as stopped:
            main(["doctor", "--json", "--data", str(data), *map(str, more)])
        lines = [json.loads(line) for line in capfd.readouterr().out.splitlines()]
        assert all(list(line) == ["check", "ok", "detail", "fix"] and line["ok"] != bool(line["fix"]) for line in lines)
        assert stopped.value.code == (not all(line["ok"] for line in lines))
        return {line["check"]: f"{line['detail']} {line['fix']}" for line in lines if not line["ok"]}

    return run


@pytest.mark.parametrize(("chip", "label"), [(0, "pinctrl-rp1"), (4, "pinctrl-rp1"), (0, "pinctrl-bcm2711")])
def test_the_header_s_chip_is_found_by_its_label_from_a_folder_that_can_be_written(chip, label, pi, monkeypatch):
    """gpiozero#1166 and #1106"""
    for number in (0, 4, 10):
        (pi / f"gpiochip{number}").touch()
    (pi / "lgpio.py").write_text(
        "import pathlib; HOME = pathlib.Path.cwd(); pathlib.Path('.lgd-nfy0').touch(); error = OSError\n"
        "gpiochip_open = gpiochip_close = int\n"
        f"gpio_get_chip_info = lambda n: [0, 54, 'chip', {label!r} if n == {chip} else 'gpio-brcmstb']"
    )
    monkeypatch.syspath_prepend(pi)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", library := MagicMock())
    pins.open_pins()
    library.LGPIOFactory.assert_called_once_with(chip=chip)
    assert Path.cwd() != sys.modules.pop("lgpio").HOME


def test_a_table_whose_devices_fail_says_so_and_goes_on(pi, table, caplog):
    with closing(Hardware(Settings(strip=StripSettings("apa102")), FakeClock())) as hardware:
        hardware.connect(table.handle)
        assert set(hardware.devices.faults) == {"pins", "strip"}
    assert "without its pins" in caplog.text


def test_the_lamps_go_dark_on_exit(monkeypatch):
    monkeypatch.setattr(pins, "mock_pins", cache(pins.mock_pins))
    with closing(Hardware(Settings(), FakeClock())) as hardware:
        hardware.lamps.show(set(Settings().lamps.pins))
        assert len(lit(pins.mock_pins())) == 4
    assert lit(pins.mock_pins()) == set()


@pytest.mark.slow
def test_doctor_passes_a_sound_table_and_names_a_bad_view(doctor, tmp_path):
    plan = Plan(classic())
    image = Renderer(plan, Room()).still(SimTable(plan, Random(1)))
    cv2.imwrite(str(tmp_path / "a.png"), image)
    assert doctor("--source", tmp_path) == {}
    cv2.imwrite(str(tmp_path / "a.png"), image[:, :1200])
    assert "outside my view" in doctor("--source", tmp_path)["view"]


def test_doctor_gives_the_fix_for_each_fault_of_a_pi(doctor, pi, data, monkeypatch):
    (pi / "hwmon3").mkdir()
    for name, text in {"hwmon3/name": "rpi_volt\n", "hwmon3/in0_lcrit_alarm": "1\n", "spidev0.0": ""}.items():
        (pi / name).write_text(text)
    monkeypatch.setattr(os, "access", lambda path, mode: "spidev" not in str(path))
    data.mkdir()
    (data / "settings.toml").write_text("[strip]\nkind = 'apa102'")
    (data / "matches.sqlite3").write_text("not a database" * 99)
    failed = doctor("--source", "usb:63")
    wanted = {"libraries": "python3-picamera2", "permissions": "usermod -aG spi", "storage": "damaged"}
    wanted |= {"power": "too low", "camera": "not plugged in", "view": "camera first", "lamps": "lgpio"}
    wanted |= {"buttons": "lgpio", "spi": "do_spi 0"}
    assert {check: words for check, words in wanted.items() if words in failed[check]} == wanted


def test_doctor_warns_of_a_ws2812_strip_on_a_clock_that_slows_down(pi, monkeypatch):
    """rpi_ws281x#381"""
    monkeypatch.setattr(checks, "BOOT_CONFIG", config := pi / "config.txt")
    ws2812, apa102 = StripSettings("ws2812"), StripSettings("apa102")
    assert checks._spi(ws2812, None).ok
    (pi / "model").write_text("Raspberry Pi 4 Model B")
    config.write_text("#core_freq_min=500\n")
    assert (checks._spi(ws2812, None).ok, checks._spi(apa102, None).ok) == (False, True)
    config.write_text("core_freq=500\ncore_freq_min=500\n")
    assert checks._spi(ws2812, None).ok


def test_doctor_names_a_strip_that_is_longer_than_one_transfer(pi, monkeypatch):
    monkeypatch.setattr("firmware.devices.strip.TRANSFER_LIMIT", bufsiz := pi / "bufsiz")
    bufsiz.write_text("4096\n")
    long = StripSettings("ws2812", ("-",) * 440)
    assert checks._spi(long, None).detail == "The strip has 440 LEDs, and one transfer reaches 330."
    bufsiz.write_text("8192\n")
    assert checks._spi(long, None).ok


def test_doctor_names_an_old_picamera2(pi, monkeypatch):
    old = SimpleNamespace(Picamera2=object, __spec__=ModuleSpec("picamera2", None))
    monkeypatch.setitem(sys.modules, "picamera2", old)
    check = checks.libraries(Settings())
    assert not check.ok and "too old" in check.detail and "full-upgrade" in check.fix


@pytest.mark.parametrize(
    ("log", "ok", "words"),
    [
        ("Booting Linux", True, "no dip"),
        ("Under-voltage detected! (0x00050005)\nVoltage normalised (0x00000000)", False, "too low once"),
        ("hwmon hwmon1: Undervoltage detected!\nhwmon hwmon1: Voltage normalised\n" * 3, False, "too low 3 times"),
        ("", True, "cannot read"),
    ],
)
def test_doctor_sees_a_dip_in_the_voltage_that_is_over(pi, monkeypatch, log, ok, words):
    (pi / "hwmon1").mkdir()
    files = {"hwmon1/name": "rpi_volt\n", "hwmon1/in0_lcrit_alarm": "0\n", "journalctl": f"#!/bin/sh\nprintf '{log}'"}
    for name, text in files.items():
        (pi / name).write_text(text)
    (pi / "journalctl").chmod(0o755)
    monkeypatch.setenv("PATH", str(pi))
    check = checks.power()
    assert check.ok == ok and words in check.detail


@pytest.mark.parametrize("spi", [True, False])
def test_only_the_devices_on_spi_s_chip_selects_are_left_out(pi, table, caplog, monkeypatch, spi):
    factory = pins.mock_pins()
    monkeypatch.setattr("firmware.feedback.hardware.open_pins", lambda: factory)
    (pi / "settings.toml").write_text("[lamps]\nok = 7\n[buttons]\nfix = 8")
    for node in ("spidev0.0", "spidev0.1") if spi else ():
        (pi / node).touch()
    settings = load_settings(pi)
    with closing(Hardware(settings, FakeClock())) as hardware:
        hardware.lamps.show(set(settings.lamps.pins))
        factory.pin(5).drive_low()
        assert (len(lit(factory)), bool(factory.pin(7).state), hardware.buttons.held) == (3, not spi, ["play"])
        hardware.connect(table.handle)
    assert ("without its OK lamp: GPIO 7 is taken while SPI is on" in caplog.text) == spi
    failed = {check.check: check.detail for check in checks.devices(settings) if "SPI" in check.detail}
    assert list(failed) == (["lamps", "buttons"] if spi else [])


def test_doctor_asks_a_table_that_is_running(doctor, data):
    with live_table(mindz(), Settings(panel=PanelSettings(port=0)), data, print) as live:
        assert set(failed := doctor("--port", live.panel.url.rpartition(":")[2])) == {"camera", "view"}
    assert "starting the camera" in failed["camera"]
