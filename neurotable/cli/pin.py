"""`neurotable pin`"""

import sys
from pathlib import Path

import click

from engine.errors import NeurotableError
from neurotable.cli import options
from web.auth.pin_store import PinStore


@click.group()
def pin() -> None:
    """Set or reset the grown-ups' PIN. The table may be running."""


@pin.command()
@options.data
def code(data: Path) -> None:
    """Print the one-time code with which a phone sets the first PIN."""
    pins = PinStore(data)
    if pins.read():
        raise NeurotableError("a PIN has already been set. If it is forgotten, run `neurotable pin reset`.")
    click.echo(pins.code())


@pin.command("set")
@options.data
def set_(data: Path) -> None:
    """Choose a PIN of 4 to 12 digits, and lock every device. It is asked for, or read from standard input."""
    if sys.stdin.isatty():
        digits = click.prompt("New PIN", hide_input=True, confirmation_prompt=True, err=True)
    else:
        digits = sys.stdin.buffer.readline(100).decode(errors="replace")
    PinStore(data).set(digits.strip())
    click.echo(f"The PIN of the table in {data} is set. Every device must be unlocked again.")


@pin.command()
@options.data
def reset(data: Path) -> None:
    """Forget the PIN, lock every device, and print a new one-time code."""
    if not data.is_dir():
        raise NeurotableError(f"there is no data folder at {data}: name the table's own with --data")
    pins = PinStore(data)
    pins.reset()
    click.echo(f"The table in {data} has no PIN now. Set one in the panel, with the one-time code {pins.code()}")
