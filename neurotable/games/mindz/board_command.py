"""`neurotable board`"""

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
def learn(empty: Path, setup: Path, layout: Path, out: Path) -> None:
    """Learn a board from a photo of it EMPTY, and a SETUP photo with the four Bots on their STARTs."""
    from vision.images import load_photo
    from vision.mindz.boxed import learn_and_check
    from vision.mindz.learnt import save_learnt

    described = load_board(layout)
    save_learnt(learn_and_check(load_photo(empty), load_photo(setup), described), out)
    click.echo(f"The board is learnt, with its {len(described.circles)} circles. Play on it with --board {out}")
