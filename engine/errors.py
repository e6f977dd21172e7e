"""The errors that users see. Each says its cause in one line."""

from collections.abc import Collection


class NeurotableError(Exception):
    """Something was refused, and nothing was lost."""


class BoardError(NeurotableError):
    """A board file is broken."""


class RulesError(NeurotableError):
    """A level, colour, card or position that the game does not have."""


class NotationError(NeurotableError):
    """A text is not written in the notation."""


def known(word: str, choices: Collection[str], what: str) -> str:
    """The choice that `word` spells, in any letter case and with any spaces around it."""
    for choice in choices:
        if choice.casefold() == word.strip().casefold():
            return choice
    raise RulesError(f"unknown {what} {word[:40]!r}: choose from {', '.join(choices)}")


def cause_of(error: Exception) -> str:
    """Its words, without the `$.` with which msgspec begins the path to a key."""
    return str(error).replace("`$.", "`")
