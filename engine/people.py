"""The names that people give themselves."""

import unicodedata
from collections.abc import Collection, Mapping

from engine.errors import RulesError, known

LONGEST_NAME = 40


def tidy_names(names: Mapping[str, str], players: Collection[str]) -> dict[str, str]:
    """By player, without blank ones, and each on one line."""
    tidy = {}
    for player, typed in names.items():
        name = unicodedata.normalize("NFC", " ".join(typed.split()))
        if len(name) > LONGEST_NAME:
            raise RulesError(f"a name has at most {LONGEST_NAME} characters")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise RulesError(f"the name {name!r} has a character that cannot be shown")
        if name:
            tidy[known(player, players, "player")] = name
    return tidy
