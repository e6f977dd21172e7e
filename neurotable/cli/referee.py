"""`neurotable referee`"""

from contextlib import closing
from pathlib import Path

import click

from engine.errors import NeurotableError
from engine.events import Setup
from engine.textfiles import TextFile
from engine.verdicts import FoulVerdict
from neurotable.cli import options
from neurotable.games import GAMES, engines
from neurotable.games.plugin import Material
from neurotable.terminal import flags
from neurotable.terminal.output import DONE, FOUND, print_json, print_verdict


@click.command()
@click.argument("video", type=flags.PATH)
@options.game()
@click.option("--level", help=options.help_on("referee --level"))
@click.option("--players", required=True, metavar="COLOURS", help="Such as red,green. The first one starts.")
@click.option("--name", "names", multiple=True, metavar="COLOUR=NAME", help="Who plays a colour.")
@options.house_rules
@options.advanced
@options.layout
@flags.learnt
@options.cards
@options.data
@flags.as_json
def referee(
    video: Path,
    game: str,
    level: str | None,
    players: str,
    names: tuple[str, ...],
    house_rules: tuple[str, ...],
    advanced: bool,
    layout: TextFile | None,
    learnt: Path | None,
    cards: Path | None,
    data: Path,
    as_json: bool,
) -> int:
    """Referee and record a filmed match. VIDEO may also be a folder of photos."""
    from firmware.devices.films import open_film
    from firmware.settings import changed, load_settings
    from firmware.table.film_table import FilmTable
    from firmware.table.recorder import Recorder

    if odd := next((name for name in names if "=" not in name), None):
        raise NeurotableError(f"--name is a colour and a name, such as red=Sam, not {odd!r}")
    named = dict(name.partition("=")[::2] for name in names)
    settings = load_settings(data)
    # A film is of the printed mat, whatever the table beside it plays on.
    laid_out = GAMES[game].lay_out(
        Material(layout, learnt, cards, data), changed(settings, {"table": {"board": "printed"}})
    )
    setup = Setup(level or "", tuple(players.replace(",", " ").split()), house_rules, advanced, names=named)
    laid_out.engine.start(setup, 0)  # refuses a bad set-up before anything is opened
    photo_bytes, fouls = settings.evidence.photo_bytes, 0
    with (
        closing(open_film(video)) as film,
        closing(Recorder(data, games=engines(), photo_bytes=photo_bytes, must_save=True)) as recorder,
    ):
        table = FilmTable(laid_out, recorder, setup)
        for verdict in table.verdicts(iter(film.read, None)):
            print_json(verdict.line) if as_json else print_verdict(verdict)
            fouls += isinstance(verdict, FoulVerdict)
    state = table.state
    if not (state.match and state.match.opened):
        raise NeurotableError(f"no match begins in {video}. {state.doubt or state.says}")
    ending = state.says if state.match.over else "The film ends before the match does."
    click.echo(f"{ending} It is recorded as {state.match.id}.", err=as_json)
    return FOUND if fouls else DONE
