"""How commands speak: to people by default, and to programs with --json."""

import json
from itertools import count
from pathlib import Path

import click

from engine.events import Json
from engine.verdicts import FoulVerdict, Verdict
from neurotable.terminal.spooling import spooled_output

DONE, FOUND, REFUSED = 0, 1, 2


def complain(cause: str) -> None:
    """The exit status still tells of the refusal when standard error takes nothing."""
    with spooled_output():
        click.echo(f"neurotable: {' '.join(cause.splitlines())}", err=True)


def print_json(line: Json) -> None:
    click.echo(json.dumps(line))


def print_verdict(verdict: Verdict) -> None:
    minutes, seconds = divmod(int(round(verdict.t, 2)), 60)  # rounded as in its line
    kind = "FOUL" if isinstance(verdict, FoulVerdict) else "OK"
    click.echo(f"{minutes:2}:{seconds:02}  turn {verdict.turn:<3} {kind:4}  {verdict.text}")


def free_name(folder: Path, stem: str) -> Path:
    """For a picture of what was seen. Nothing is overwritten, least of all the photo itself."""
    names = (folder / f"{stem}-seen{n if n > 1 else ''}.jpg" for n in count(1))
    return next(name for name in names if not name.exists())
