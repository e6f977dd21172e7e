import os

import pytest
from gpiozero.pins.mock import MockFactory

from engine.mindz.boardfile import classic
from firmware.devices.lamps import PinLamps
from firmware.table.settings import LampSettings
from firmware.table.table import Table
from neurotable.games import mindz
from record.store import Store
from tests.support import ToldSight

# FFmpeg reads this once, and the tests write films before the product opens one.
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NEUROTABLE_DEBUG", "1")


@pytest.fixture
def game():
    return mindz(classic())


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "data", write=True) as opened:
        yield opened


@pytest.fixture
def pins():
    return MockFactory()


@pytest.fixture
def lamps(pins):
    opened = PinLamps(LampSettings().pins, pins)
    yield opened
    opened.close()


@pytest.fixture
def table(game, store, lamps):
    return Table(game, store, lamps)


@pytest.fixture
def told(store, lamps):
    """A table whose sight is told what to see."""
    return ToldSight(store, lamps)
