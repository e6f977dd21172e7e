"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
import platformdirs

from engine.mindz.rules.board import Board
from engine.mindz.rules.boardfile import classic, load_board
from neurotable.games import FIRST, GAMES

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)


def default_data() -> Path:
    return platformdirs.user_data_path("neurotable", appauthor=False)


def _board(_context: click.Context, _option: click.Parameter, path: Path | None) -> Board:
    return load_board(path) if path else classic()


as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
data = click.option(
    "--data",
    type=PATH,
    metavar="DIR",
    default=default_data,
    help="Where matches and settings.toml are kept.  [default: your user data folder]",
)
layout = click.option(
    "--layout", "board", type=PATH, metavar="FILE", callback=_board, help="A board file.  [default: the classic board]"
)
host = click.option("--host", help="The address to serve the panel on. 0.0.0.0 lets phones on your network in.")
port = click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The panel's port.  [default: 8045]")
house_rules = click.option(
    "--house-rule", "house_rules", multiple=True, metavar="RULE", help="May be given more than once."
)
advanced = click.option(
    "--advanced/--no-advanced", default=True, help="At levels 2.1 and 2.2, play with or without Advanced cards."
)
learnt = click.option(
    "--board", "learnt", type=PATH, metavar="DIR", help="Play on a boxed board that `board learn` has learnt."
)
cards = click.option(
    "--cards",
    type=PATH,
    metavar="FILE",
    help="For amai!: your own AI systems and Events.  [default: amai.toml in the data folder, if it is there]",
)


def game(default: str | None = FIRST) -> Callable[[Command], Command]:
    return click.option(
        "--game", type=click.Choice(list(GAMES), case_sensitive=False), default=default, show_default=True
    )
