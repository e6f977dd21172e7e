"""What the table calls a Bot whose piece is not painted in its own colour, such as a yellow pawn on Jo's START."""

from collections.abc import Mapping

from engine.i18n.messages import N_, Message, message
from engine.mindz.rules.names import BOT_NAMES, bot_name
from engine.mindz.sighting import Sighting

PHRASES = {
    "paint.black": N_("Black {bot}"),
    "paint.grey": N_("Grey {bot}"),
    "paint.white": N_("White {bot}"),
    "paint.brown": N_("Brown {bot}"),
    "paint.red": N_("Red {bot}"),
    "paint.orange": N_("Orange {bot}"),
    "paint.yellow": N_("Yellow {bot}"),
    "paint.green": N_("Green {bot}"),
    "paint.turquoise": N_("Turquoise {bot}"),
    "paint.blue": N_("Blue {bot}"),
    "paint.purple": N_("Purple {bot}"),
    "paint.pink": N_("Pink {bot}"),
}


def known_paints(seen: Sighting, before: Mapping[str, str]) -> dict[str, str]:
    """A Bot that is off the board keeps its paint: it is asked for by that name."""
    return {colour: paint for colour, paint in before.items() if colour not in seen.bots} | dict(seen.paints)


def painted_names(paints: Mapping[str, str]) -> dict[str, Message]:
    """By the key of each Bot's plain name, what to say instead."""
    return {bot_name(colour).key: message(f"paint.{paint}", bot=BOT_NAMES[colour]) for colour, paint in paints.items()}
