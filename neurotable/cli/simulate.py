"""`neurotable simulate`"""

from collections import Counter
from dataclasses import asdict

import click

from engine.errors import RulesError
from engine.mindz import selfplay
from engine.mindz.board import Board
from engine.mindz.cards import COLOURS
from neurotable.cli import options
from neurotable.cli.output import print_json


@click.command()
@click.option("--level", default="1.1", show_default=True)
@click.option("--players", type=click.IntRange(1, len(COLOURS)), required=True, metavar="N")
@click.option("--matches", type=click.IntRange(1), required=True, metavar="M")
@click.option("--seed", type=int, default=0, show_default=True)
@click.option(
    "--bots", default="random", metavar="KIND,...", help="random, easy or strong: one for each seat, or for all."
)
@options.house_rules
@options.advanced
@options.layout
@options.as_json
def simulate(
    level: str,
    players: int,
    matches: int,
    seed: int,
    bots: str,
    house_rules: tuple[str, ...],
    advanced: bool,
    board: Board,
    as_json: bool,
) -> None:
    """Play whole matches between computer players, without a table."""
    kinds = bots.replace(",", " ").split()
    if len(kinds) not in (1, players):
        raise RulesError(f"--bots names {len(kinds)} players, but there are {players} seats")
    kinds *= players // len(kinds)
    wins: Counter[int | None] = Counter()
    for number, result in enumerate(
        selfplay.simulate(level, kinds, matches, seed, house_rules, board, advanced=advanced), 1
    ):
        wins[result.winner] += 1
        if as_json:
            print_json(asdict(result))
        else:
            winner = "nobody" if result.winner is None else f"seat {result.winner} ({kinds[result.winner]})"
            click.echo(f"match {number}: {winner} wins, {result.turns} turns")
    for seat, kind in enumerate([] if as_json else kinds):
        click.echo(f"seat {seat} ({kind}) won {wins[seat]} of {matches} ({wins[seat] / matches:.0%})")
