"""`neurotable lights`"""

import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from engine.errors import NeurotableError
from engine.game import Lamp
from engine.strip_order import wired
from engine.textfiles import TextFile
from firmware.settings import Settings, load_settings
from neurotable.cli import options
from neurotable.games import FIRST, GAMES
from neurotable.games.plugin import Material
from neurotable.terminal import flags
from record.lock import is_in_use

if TYPE_CHECKING:
    from firmware.feedback.hardware import Hardware

STEP = 0.25  # seconds for each LED


@click.group()
def lights() -> None:
    """Try the lamps, the buzzer and the LED strip, or turn them off."""


def _open(data: Path) -> tuple[Settings, "Hardware"]:
    from firmware.feedback.hardware import Hardware

    if is_in_use(data):
        raise NeurotableError("a table is running: stop it first, or test its lamps under Set-up in the panel")
    return (settings := load_settings(data)), Hardware(settings, time)


@lights.command()
@options.data
def off(data: Path) -> None:
    """Turn everything off, as after a crash."""
    _open(data)[1].close()


@lights.command()
@options.layout
@flags.learnt
@options.data
def test(layout: TextFile | None, learnt: Path | None, data: Path) -> None:
    """Light each lamp, sound the buzzer, and run a test pattern along the strip."""
    from firmware.devices.strip import DARK
    from firmware.feedback.strip_output import TRIAL
    from firmware.table.cues import TUNES, Chime

    settings, hardware = _open(data)
    with closing(hardware):
        for name, fault in hardware.faults.items():
            raise NeurotableError(f"the {name}: {fault}. Run `neurotable doctor`")
        assert hardware.lamps and hardware.buzzer
        hardware.buzzer.play(TUNES[Chime.WIN])
        click.echo(f"The buzzer, on pin {settings.lamps.buzzer}")
        for lamp in Lamp:
            click.echo(f"{lamp}, on pin {settings.lamps.pins[lamp]}")
            hardware.lamps.show({lamp})
            time.sleep(4 * STEP)
        hardware.lamps.show(set())
        if hardware.strip is None:
            return
        game = GAMES[FIRST].lay_out(Material(layout, learnt, data=data), settings)
        order = wired(game.engine.places, settings.strip.order)
        for name, colour in zip(("red", "green", "blue", "white"), TRIAL, strict=True):
            click.echo(f"The whole strip in {name}")
            hardware.strip.show([colour] * len(order))
            time.sleep(4 * STEP)
        for n, place in enumerate(order):
            click.echo(f"LED {n + 1}, under {place}")
            hardware.strip.show([DARK] * n + [TRIAL[-1]])
            time.sleep(STEP)
