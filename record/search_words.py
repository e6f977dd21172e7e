"""The words by which a match is found. The record keeps them beside its summary."""

import unicodedata

from record.match import Summary


def search_words(summary: Summary) -> str:
    about = (summary.id, summary.game, summary.level, summary.started[:10])
    return plain(" ".join([*about, *summary.players, *summary.names.values()]))


def plain(text: str) -> str:
    """So that zoe finds Zoë."""
    letters = unicodedata.normalize("NFKD", text.encode(errors="replace").decode().casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
