"""How commands speak: to people by default, and to programs with --json."""

import json

import click

from engine.events import Json

DONE, FOUND, REFUSED = 0, 1, 2


def complain(cause: str) -> None:
    click.echo(f"neurotable: {' '.join(cause.splitlines())}", err=True)


def print_json(line: Json) -> None:
    click.echo(json.dumps(line))


def print_verdict(verdict: Json) -> None:
    minutes, seconds = divmod(int(verdict["t"]), 60)
    text = " ".join([verdict["told"], *verdict["notices"]]) if verdict["legal"] else verdict["why"]
    click.echo(f"{minutes:2}:{seconds:02}  turn {verdict['turn']:<3} {'OK  ' if verdict['legal'] else 'FOUL'}  {text}")
