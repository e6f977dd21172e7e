"""`neurotable kit`"""

from pathlib import Path

import click

from engine.errors import NeurotableError
from engine.languages import LANGUAGES, speaking
from engine.mindz.board import Board
from firmware.table.settings import Settings, load_settings
from neurotable.cli import options


@click.command()
@click.argument("out", type=options.PATH)
@click.option(
    "--paper", type=click.Choice(["a4", "letter", "a2"], case_sensitive=False), default="a4", show_default=True
)
@click.option("--language", type=click.Choice(list(LANGUAGES), case_sensitive=False), default="en", show_default=True)
@options.layout
@click.option("--data", type=options.PATH, metavar="DIR", help="Draw the LED template in the order of its settings.")
@click.option("--art", is_flag=True, help="Also write PNGs of every part, and layout.json.")
def kit(out: Path, paper: str, language: str, board: Board, data: Path | None, art: bool) -> None:
    """Write the mat, cards, tokens and Bots to print into the folder OUT."""
    from kit.mindz import prints
    from kit.mindz.plan import Plan
    from kit.mindz.strip import strip_template

    plan, order = Plan(board), (load_settings(data) if data else Settings()).strip.order
    try:
        out.mkdir(parents=True, exist_ok=True)
        with speaking(language):
            files = prints.pdfs(plan, paper) | (prints.art(plan) if art else {})
            files["led-template.pdf"] = strip_template(plan, paper, order)
        for name, content in files.items():
            (out / name).parent.mkdir(exist_ok=True)
            (out / name).write_bytes(content)
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise NeurotableError(f"cannot write the kit to {out}: {cause}") from error
    click.echo(
        f"The kit is in {out}. Print it in colour, at 100% (Actual size):\n"
        "  mat.pdf       one-sided\n"
        "  cards-*.pdf   a deck for each player; two-sided, flipped on the long edge\n"
        "  pieces.pdf    fold-up Bots and tokens\n"
        "  boxed-*.pdf   only for the boxed game: stickers for its cards, and a tray to lay beside its board\n"
        "  led-*.pdf     only for an LED under each circle"
    )
