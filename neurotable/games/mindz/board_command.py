"""`neurotable board`"""

import os
import sys
from pathlib import Path

import click

from engine.mindz.rules.boardfile import load_board
from neurotable.terminal import flags


@click.group()
def board() -> None:
    """Use the boxed game's own board."""


@board.command()
@click.argument("empty", type=flags.PATH)
@click.argument("setup", type=flags.PATH)
@click.option("--layout", type=flags.PATH, required=True, metavar="FILE", help="The board file that describes it.")
@click.option("--out", type=flags.PATH, required=True, metavar="DIR", help="Where to keep what is learnt.")
@click.option("--yes", is_flag=True, help="Replace a board that is in DIR without asking.")
def learn(empty: Path, setup: Path, layout: Path, out: Path, yes: bool) -> None:
    """Learn a board from a photo of it EMPTY, and a SETUP photo with the four Bots on their STARTs."""
    from vision.images import load_photo
    from vision.mindz.boxed import learn_and_check
    from vision.mindz.learnt import save_learnt

    described = load_board(layout)
    replaces = os.path.exists(out / "board.json")  # noqa: PTH110 - this one never raises
    if replaces and not yes and _at_a_terminal():
        click.confirm(f"{out} already holds a board. Replace it?", abort=True)
    save_learnt(learn_and_check(load_photo(empty), load_photo(setup), described), out)
    if replaces:
        click.echo(f"The board that was in {out} is replaced. Its paused matches can still be resumed.", err=True)
    click.echo(f"The board is learnt, with its {len(described.circles)} circles. Play on it with --board {out}")


def _at_a_terminal() -> bool:
    """A program that feeds the command, or reads what it prints, would never answer a question."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
