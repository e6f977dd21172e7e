"""`neurotable matches`"""

from datetime import datetime
from pathlib import Path

import click
import msgspec

from engine.events import TurnTakenBack, verdict
from engine.messages import Voice
from engine.mindz.boardfile import classic
from engine.mindz.rules import MindzRules
from neurotable.cli import options
from neurotable.cli.output import print_json, print_verdict
from record.store import Store

# `--data` is taken before the subcommand as well as after it.
_data = click.option("--data", type=options.PATH, metavar="DIR", help="Where matches are kept.")


@click.group()
@options.data
@click.pass_context
def matches(context: click.Context, data: Path) -> None:
    """Look at recorded matches."""
    context.obj = data


@matches.command("list")
@_data
@options.as_json
@click.pass_obj
def list_(folder: Path, data: Path | None, as_json: bool) -> None:
    """List the matches, newest first."""
    with Store(data or folder, write=False) as store:
        summaries = store.matches()
    if not summaries and not as_json:
        click.echo(f"No matches are recorded in {data or folder}.")
    for match in summaries:
        if as_json:
            print_json(msgspec.to_builtins(match))
            continue
        started = datetime.fromisoformat(match.started).astimezone()
        state = "over" if match.over else "unfinished"
        players = ", ".join(match.players)
        click.echo(
            f"{match.id}  {started:%Y-%m-%d %H:%M}  level {match.level}  {match.turns:3} turns  {state:10}  {players}"
        )


@matches.command()
@click.argument("match_id", metavar="ID")
@_data
@options.as_json
@click.pass_obj
def show(folder: Path, match_id: str, data: Path | None, as_json: bool) -> None:
    """Print a match's verdicts."""
    with Store(data or folder, write=False) as store:
        events = store.events(match_id)
    rules = MindzRules(classic())
    for event in events:
        if line := verdict(event, rules.tell, Voice(rules.phrases)):
            print_json(line) if as_json else print_verdict(line)
        elif isinstance(event, TurnTakenBack) and not as_json:
            click.echo(f"       turn {event.turn:<3} was taken back.")
