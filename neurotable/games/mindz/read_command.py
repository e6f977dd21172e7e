"""`neurotable read`"""

from pathlib import Path

import click

from engine.errors import NeurotableError
from engine.events import Json
from engine.mindz.rules.cards import COLOURS, Card
from engine.mindz.sighting import Sighting
from engine.sighting import Unsure
from engine.textfiles import TextFile
from neurotable.games.mindz.assembly import board_of, mindz
from neurotable.terminal import flags
from neurotable.terminal.output import DONE, FOUND, REFUSED, complain, free_name, print_json


@click.command()
@click.option(
    "--setup", type=flags.PATH, required=True, metavar="PHOTO", help="The mat, with the Bots on their STARTs."
)
@flags.layout(board_of)
@flags.learnt
@click.option("--draw", type=flags.PATH, metavar="DIR", help="Save each photo here, with what was seen drawn on it.")
@flags.as_json
@click.argument("photos", nargs=-1, required=True, metavar="PHOTO...")
def read(
    setup: Path, layout: TextFile | None, learnt: Path | None, draw: Path | None, as_json: bool, photos: tuple[str, ...]
) -> int:
    """Say what lies where in each photo."""
    from vision.images import jpeg, load_photo
    from vision.overlay import annotated

    picture, game = load_photo(setup), mindz(board_of(layout), learnt)
    if isinstance(first := game.sight.look(picture, learn=True), Unsure):
        raise NeurotableError(f"{setup} cannot be the set-up photo. {game.voice.say(first.why)}")
    if draw:
        draw.mkdir(parents=True, exist_ok=True)
    status = DONE
    for photo in photos:
        try:
            seen = game.sight.look(picture := load_photo(Path(photo)))
        except NeurotableError as error:
            complain(str(error))
            status = REFUSED
            continue
        if isinstance(seen, Unsure):
            line = _line(photo, Sighting({}), game.voice.say(seen.why))
            status = max(status, FOUND)
        else:
            line = _line(photo, seen, None)
        if draw:
            drawn = annotated(picture, game.sight.notes, line["why"] or "clear")
            free_name(draw, Path(photo).stem).write_bytes(jpeg(drawn, drawn.shape[1]))
        print_json(line) if as_json else click.echo(_in_words(line))
    return status


def _line(photo: str, seen: Sighting, why: str | None) -> Json:
    from kit.mindz.payloads import payload

    def described(cards: tuple[Card, ...]) -> list[Json]:
        return [{"text": payload(card), "colour": card.colour, "kind": card.kind} for card in cards]

    return {
        "photo": photo,
        "clear": why is None,
        "why": why,
        "bots": {colour: seen.bots[colour] for colour in COLOURS if colour in seen.bots},
        "tokens": {colour: sorted(circles) for colour, circles in seen.tokens.items()},
        "cards": described(seen.cards),
        "function": described(seen.function),
        "die": seen.die,
    }


def _in_words(line: Json) -> str:
    if not line["clear"]:
        return f"{line['photo']}: unsure. {line['why']}"
    parts = {
        "Bots": [f"{colour} {circle}" for colour, circle in line["bots"].items()] or ["none"],
        "tokens": [f"{colour} {' '.join(circles)}" for colour, circles in line["tokens"].items()],
        **{key: [f"{card['colour']} {card['kind']}" for card in line[key]] for key in ("cards", "function")},
        "die": [str(line["die"])] if line["die"] else [],
    }
    return f"{line['photo']}: " + "; ".join(f"{name} {', '.join(items)}" for name, items in parts.items() if items)
