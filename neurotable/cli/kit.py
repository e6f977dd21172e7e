"""`neurotable kit`"""

import fnmatch
from pathlib import Path

import click

from engine.errors import NeurotableError
from engine.i18n.languages import LANGUAGES, speaking
from engine.textfiles import TextFile
from neurotable.cli import options
from neurotable.games import GAMES
from neurotable.games.plugin import Material
from neurotable.terminal import flags


@click.command()
@click.argument("out", type=flags.PATH)
@click.option(
    "--paper", type=click.Choice(["a4", "letter", "a2"], case_sensitive=False), default="a4", show_default=True
)
@click.option("--language", type=click.Choice(list(LANGUAGES), case_sensitive=False), default="en", show_default=True)
@options.game()
@options.layout
@options.cards
@options.data
@click.option("--art", is_flag=True, help="Also write PNGs of every part, and layout.json.")
def kit(
    out: Path, paper: str, language: str, game: str, layout: TextFile | None, cards: Path | None, data: Path, art: bool
) -> None:
    """Write the mat and the cards to print into the folder OUT."""
    with speaking(language):
        files = GAMES[game].printed(Material(layout, None, cards, data), paper, art=art)
    try:
        out.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (out / name).parent.mkdir(exist_ok=True)
            (out / name).write_bytes(content)
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise NeurotableError(f"cannot write the kit to {out}: {cause}") from error
    click.echo(f"The kit is in {out}. Print it in colour, at 100% (Actual size):")
    for pattern, how in GAMES[game].print_notes.items():
        if fnmatch.filter(files, pattern):
            click.echo(f"  {pattern:20}{how}")
